import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Span } from '../../../core/formats/spans.ts';
import { headerBytes, listeningFormat } from '../../../core/listening/layout.ts';
import { urlOf } from '../../backend/client.ts';
import { useEditor } from '../document.ts';
import { drawPitch, drawSpectrogram, drawWaveform } from './draw.ts';

/** A canvas that is drawn again when its size, the theme or `inputs` change. */
function useCanvas(draw: (context: CanvasRenderingContext2D) => void, inputs: unknown[]) {
  const ref = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.round(entry!.contentRect.width)));
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the caller lists what `draw` reads
  useEffect(() => {
    const canvas = Object.assign(ref.current!, { width, height: ref.current!.clientHeight });
    if (width) draw(canvas.getContext('2d')!);
  }, [width, ...inputs]);
  return ref;
}

async function bytesAt(url: string, init: RequestInit): Promise<ArrayBuffer> {
  const response = await fetch(url, init);
  return response.ok ? response.arrayBuffer() : new ArrayBuffer();
}

export function Waveform({ view }: { view: Span }) {
  const { id } = useEditor().document;
  const { data } = useQuery({
    queryKey: ['peaks', id],
    queryFn: async ({ signal }) => new Uint8Array(await bytesAt(urlOf(`recordings/${id}/peaks`), { signal })),
    staleTime: 'static',
    gcTime: 0,
  });
  const ref = useCanvas((context) => data && drawWaveform(context, data, view), [data, view]);
  return <canvas ref={ref} className="waveform" data-drawn={!!data} />;
}

const longestAnalysed = 70; // seconds

export function Analysis({ view, spectrogram, pitch }: { view: Span; spectrogram: boolean; pitch: boolean }) {
  const { t } = useTranslation();
  const { url } = useEditor();
  const tooLong = view.end - view.start > longestAnalysed;
  const { data } = useQuery({
    queryKey: ['samples', url, view],
    async queryFn({ signal }) {
      const byteAt = (time: number) => headerBytes + 2 * Math.round(time * listeningFormat.sampleRate);
      const bytes = await bytesAt(url, {
        signal,
        headers: { Range: `bytes=${byteAt(view.start)}-${byteAt(view.end) - 1}` },
      });
      return new Int16Array(bytes);
    },
    enabled: !tooLong,
    staleTime: 'static',
    gcTime: 0,
  });
  const ref = useCanvas(
    (context) => {
      if (data && spectrogram) drawSpectrogram(context, data);
      if (data && pitch) drawPitch(context, data);
    },
    [data, spectrogram, pitch],
  );
  return (
    <div className="analysis">
      <canvas ref={ref} />
      {tooLong && <small>{t('timeline.tooLong')}</small>}
    </div>
  );
}
