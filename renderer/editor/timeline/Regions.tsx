/** The segments on the timeline. Drag one or its edges to move it, or drag on a bare stretch to make one. */
import { type KeyboardEvent, type PointerEvent, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Span } from '../../../core/formats/spans.ts';
import { stageOf } from '../../../core/text/stage.ts';
import { play } from '../../parts/player.ts';
import { addSegment, clipOf, shortest, shownText, toMilliseconds } from '../commands.ts';
import { type Segment, useDocument, useEditor } from '../document.ts';
import { across } from './view.ts';

type Part = 'start' | 'end' | 'whole';

interface Drag {
  /** None while a new one is drawn. */
  segment?: Segment;
  part: Part;
  x: number;
  time: number;
  /** Set once the pointer has moved further than a click does. */
  span?: Span;
}

function moved({ start, end }: Span, part: Part, by: number, duration: number): Span {
  const back = part === 'end' ? start + shortest - end : -start;
  const on = part === 'start' ? end - shortest - start : Math.max(0, duration - end);
  const shift = Math.max(back, Math.min(on, by));
  return {
    start: toMilliseconds(start + (part === 'end' ? 0 : shift)),
    end: toMilliseconds(end + (part === 'start' ? 0 : shift)),
  };
}

/** Segments that overlap, as when two people speak at once, lie in lanes of their own. */
function lanesOf(segments: Span[]): { lanes: number[]; count: number } {
  const ends: number[] = [];
  const lanes = segments.map(({ start, end }) => {
    const free = ends.findIndex((taken) => taken <= start + shortest);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = end;
    return lane;
  });
  return { lanes, count: ends.length };
}

export function Regions({ view }: { view: Span }) {
  const { t } = useTranslation();
  const editor = useEditor();
  const { document, duration, url } = editor;
  const { segments, selected } = useDocument((state) => state);
  const area = useRef<HTMLDivElement>(null);
  const [drag, setDrag] = useState<Drag>();
  const inSight = segments.filter(({ start, end }) => end > view.start && start < view.end);
  const { lanes, count } = lanesOf(inSight);

  function timeAt({ clientX }: PointerEvent): number {
    const { left, width } = area.current!.getBoundingClientRect();
    return Math.max(0, Math.min(duration, view.start + ((clientX - left) / width) * (view.end - view.start)));
  }
  const begin = (part: Part, segment?: Segment) => (event: PointerEvent) => {
    if (event.button) return;
    event.stopPropagation();
    event.preventDefault(); // the focus stays in the text
    area.current!.setPointerCapture(event.pointerId);
    setDrag({ segment, part, x: event.clientX, time: timeAt(event) });
  };
  function onMove(event: PointerEvent): void {
    if (!drag || (!drag.span && Math.abs(event.clientX - drag.x) < (drag.part === 'whole' ? 6 : 1))) return;
    const [from, to] = [drag.time, timeAt(event)];
    const drawn = { start: Math.min(from, to), end: Math.max(from, to) };
    setDrag({ ...drag, span: drag.segment ? moved(drag.segment, drag.part, to - from, duration) : drawn });
  }
  function onEnd(): void {
    if (!drag) return;
    const { segment, span, time } = drag;
    setDrag(undefined);
    if (segment && span) document.change([{ id: segment.id, ...span }]);
    if (segment) document.select(segment.id, segment.id === selected ? undefined : {});
    else if (span && span.end - span.start >= shortest) addSegment(editor, span);
    if (span && document.selected) play(clipOf(editor, document.selected));
    else play(segment ? clipOf(editor, segment) : { key: 'all', url, start: 0, end: duration }, time);
  }
  const nudge = (segment: Segment, part: Part) => (event: KeyboardEvent) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    const span = moved(segment, part, direction * (event.shiftKey ? 0.5 : 0.05), duration);
    document.change([{ id: segment.id, ...span }], `${segment.id} ${part}`);
  };
  const placed = ({ start, end }: Span) => ({
    left: `${100 * across(view, start)}%`,
    right: `${100 - 100 * across(view, end)}%`,
  });

  return (
    <div
      ref={area}
      className="regions"
      onPointerDown={begin('whole')}
      onPointerMove={onMove}
      onPointerUp={onEnd}
      onPointerCancel={() => setDrag(undefined)}
    >
      {inSight.map((segment, i) => (
        <div
          key={segment.id}
          className="region"
          data-stage={stageOf({ ...segment, text: shownText(editor, segment) })}
          data-selected={segment.id === selected}
          style={{
            ...placed((drag?.segment?.id === segment.id && drag.span) || segment),
            top: `${(100 * lanes[i]!) / count}%`,
            height: `${100 / count}%`,
          }}
          onPointerDown={begin('whole', segment)}
        >
          {segment.id === selected &&
            (['start', 'end'] as const).map((edge) => (
              <div
                key={edge}
                className={`edge ${edge}`}
                role="slider"
                tabIndex={0}
                aria-label={t(`timeline.${edge}`)}
                aria-valuemin={0}
                aria-valuemax={duration}
                aria-valuenow={segment[edge]}
                onPointerDown={begin(edge, segment)}
                onKeyDown={nudge(segment, edge)}
              />
            ))}
        </div>
      ))}
      {drag?.span && !drag.segment && <div className="region" data-selected style={placed(drag.span)} />}
    </div>
  );
}
