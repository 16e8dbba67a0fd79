/** Pictures of sound. Each fills its canvas, in the colours that the style sheet gives it. */
import FFT from 'fft.js';
import type { Span } from '../../../core/formats/spans.ts';
import { listeningFormat, peaksPerSecond } from '../../../core/listening/layout.ts';
import { trackPitch, windowAt } from './pitch.ts';

export function drawWaveform(context: CanvasRenderingContext2D, peaks: Uint8Array, { start, end }: Span): void {
  const { width, height } = context.canvas;
  const indexAt = (x: number) => Math.floor((start + ((end - start) * x) / width) * peaksPerSecond);
  const columns = Array.from(
    { length: width },
    (_, x) => Math.max(0, ...peaks.subarray(indexAt(x), Math.max(indexAt(x) + 1, indexAt(x + 1)))) ** 2,
  );
  // A quiet recording is drawn larger, though not so much that silence looks like speech.
  const scale = (0.9 * height) / Math.max(3000, ...columns);
  context.fillStyle = getComputedStyle(context.canvas).color;
  for (const [x, peak] of columns.entries()) context.fillRect(x, (height - peak * scale - 1) / 2, 1, peak * scale + 1);
}

const [fourierSize, windowSize] = [512, 160]; // a 7 ms window shows formants, not harmonics
const [highestHertz, rangeDecibels] = [6000, 50];

export function drawSpectrogram(context: CanvasRenderingContext2D, samples: Int16Array): void {
  const { width, height } = context.canvas;
  const fft = new FFT(fourierSize);
  const [frame, spectrum] = [new Float32Array(fourierSize), fft.createComplexArray()];
  const levels = new Float32Array(width * height);
  for (let x = 0; x < width; x++) {
    const near = windowAt(samples, (x + 0.5) / width, windowSize + 1);
    for (let i = 0; i < windowSize; i++)
      frame[i] = (near[i + 1]! - 0.95 * near[i]!) * Math.sin((Math.PI * i) / windowSize) ** 2;
    fft.realTransform(spectrum, frame);
    for (let y = 0; y < height; y++) {
      const bin = 2 * Math.round(((1 - y / height) * highestHertz * fourierSize) / listeningFormat.sampleRate);
      levels[y * width + x] = 10 * Math.log10(spectrum[bin] ** 2 + spectrum[bin + 1] ** 2 + 1e-12);
    }
  }
  const floor = levels.reduce((most, level) => Math.max(most, level), -30) - rangeDecibels;
  context.fillStyle = getComputedStyle(context.canvas).color;
  context.fillRect(0, 0, width, height);
  const image = context.getImageData(0, 0, width, height);
  for (let i = 0; i < levels.length; i++) image.data[4 * i + 3] = (255 * (levels[i]! - floor)) / rangeDecibels;
  context.putImageData(image, 0, 0);
}

/** On a logarithmic scale that fits the voice in sight, since tone is relative. */
export function drawPitch(context: CanvasRenderingContext2D, samples: Int16Array): void {
  const { width, height } = context.canvas;
  const track = trackPitch(samples, Math.floor(width / 3));
  const voiced = track.filter(Boolean).sort((a, b) => a - b);
  if (!voiced.length) return;
  const [low, high] = [
    voiced[Math.floor(0.04 * voiced.length)]! / 1.15,
    voiced[Math.floor(0.96 * voiced.length)]! * 1.15,
  ];
  const style = getComputedStyle(context.canvas);
  Object.assign(context, {
    fillStyle: style.accentColor,
    strokeStyle: style.backgroundColor,
    lineWidth: 3,
    font: '12px Andika',
  });
  const dots = new Path2D();
  for (const [i, hertz] of track.entries()) {
    if (hertz)
      dots.roundRect(
        ((i + 0.5) * width) / track.length - 2,
        (height * Math.log(high / hertz)) / Math.log(high / low) - 2,
        4,
        4,
        2,
      );
  }
  context.stroke(dots);
  context.fill(dots);
  for (const [hertz, y] of [
    [high, 14],
    [low, height - 5],
  ] as const) {
    context.strokeText(`${Math.round(hertz)} Hz`, 6, y);
    context.fillText(`${Math.round(hertz)} Hz`, 6, y);
  }
}
