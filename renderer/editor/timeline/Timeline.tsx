import { Activity, AudioWaveform, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { Span } from '../../../core/formats/spans.ts';
import { usePreferences } from '../../backend/queries.ts';
import { clock } from '../../language/format.ts';
import { Button } from '../../parts/Button.tsx';
import { position, usePlayer } from '../../parts/player.ts';
import { useEditor } from '../document.ts';
import { Analysis, Waveform } from './Drawings.tsx';
import { Regions } from './Regions.tsx';
import { across, useView } from './view.ts';

/** It draws only the stretch in sight, so a recording's length costs nothing. Time runs left to right in any language. */
export function Timeline({ prepared }: { prepared: boolean }) {
  const { t } = useTranslation();
  const { duration } = useEditor();
  const { view, scrollTo, zoom } = useView();
  const [{ spectrogram = false, pitch = false }, change] = usePreferences();
  const seconds = view.end - view.start;
  return (
    <section className="timeline" dir="ltr" aria-label={t('timeline.title')}>
      <div
        className="tracks"
        onWheel={({ deltaX, deltaY }) => scrollTo(view.start + ((deltaX + deltaY) * seconds) / 1000)}
      >
        {prepared ? <Waveform view={view} /> : <small className="waveform">{t('timeline.preparing')}</small>}
        {prepared && (spectrogram || pitch) && <Analysis view={view} spectrogram={spectrogram} pitch={pitch} />}
        <Regions view={view} />
        <Playhead view={view} />
      </div>
      <div className="ruler">
        <small>{clock(view.start)}</small>
        <input
          type="range"
          aria-label={t('timeline.position')}
          aria-valuetext={clock(view.start)}
          min={0}
          max={Math.ceil(duration - seconds)}
          value={Math.round(view.start)}
          onChange={({ target }) => scrollTo(target.valueAsNumber)}
        />
        <small>{clock(duration)}</small>
        <Button bare small icon={ZoomOut} label={t('timeline.zoomOut')} onClick={() => zoom(2)} />
        <Button bare small icon={ZoomIn} label={t('timeline.zoomIn')} onClick={() => zoom(0.5)} />
        <Button
          small
          tone="quiet"
          icon={AudioWaveform}
          label={t('timeline.spectrogram')}
          aria-pressed={spectrogram}
          onClick={() => change({ spectrogram: !spectrogram })}
        />
        <Button
          small
          tone="quiet"
          icon={Activity}
          label={t('timeline.pitch')}
          aria-pressed={pitch}
          onClick={() => change({ pitch: !pitch })}
        />
      </div>
    </section>
  );
}

function Playhead({ view }: { view: Span }) {
  const line = useRef<HTMLDivElement>(null);
  const { playing, clip } = usePlayer();
  useEffect(() => {
    let frame = 0;
    const move = () => {
      line.current!.style.translate = `${clip ? 100 * across(view, position()) : -1}%`;
      if (playing) frame = requestAnimationFrame(move);
    };
    move();
    return () => cancelAnimationFrame(frame);
  }, [view, playing, clip]);
  return <div ref={line} className="playhead" />;
}
