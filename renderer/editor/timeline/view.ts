import { useEffect, useState } from 'react';
import type { Span } from '../../../core/formats/spans.ts';
import { position, usePlayer } from '../../parts/player.ts';
import { useDocument, useEditor } from '../document.ts';

const [usualSeconds, fewestSeconds, mostSeconds] = [16, 1, 600];

/** Where a time falls across the view, from 0 to 1. */
export const across = ({ start, end }: Span, time: number) => (time - start) / (end - start);

/** The stretch of the recording in sight. It follows the selected segment, and whatever is playing. */
export function useView() {
  const { duration, document } = useEditor();
  const [view, setView] = useState<Span>({ start: 0, end: Math.min(duration, usualSeconds) });
  const [place] = useState(() => (start: number, wanted: number) => {
    const seconds = Math.min(duration, mostSeconds, Math.max(fewestSeconds, wanted));
    const from = Math.max(0, Math.min(duration - seconds, start));
    return { start: from, end: from + seconds };
  });

  const selected = useDocument((state) => state.selected);
  useEffect(() => {
    const segment = selected && document.selected;
    if (!segment) return;
    setView((now) => {
      const seconds = now.end - now.start;
      const lead = Math.max(0, Math.min(seconds / 5, (seconds - segment.end + segment.start) / 2));
      return segment.start >= now.start && segment.end <= now.end ? now : place(segment.start - lead, seconds);
    });
  }, [selected, document, place]);

  const playing = usePlayer((state) => state.playing);
  useEffect(() => {
    if (!playing) return;
    const follow = (now: Span) =>
      position() >= now.start - 0.1 && position() <= now.end + 0.1 ? now : place(position(), now.end - now.start);
    const timer = setInterval(() => setView(follow), 100);
    return () => clearInterval(timer);
  }, [playing, place]);

  const seconds = view.end - view.start;
  return {
    view,
    scrollTo: (start: number) => setView(place(start, seconds)),
    zoom(factor: number) {
      const inSight = document.selected && (document.selected.start + document.selected.end) / 2;
      const middle = inSight && inSight > view.start && inSight < view.end ? inSight : view.start + seconds / 2;
      setView(place(middle - (seconds * factor) / 2, seconds * factor));
    },
  };
}
