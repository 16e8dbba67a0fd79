import assert from 'node:assert/strict';
import { test } from 'node:test';
import { trackPitch } from '../../renderer/editor/timeline/pitch.ts';

test('the pitch track follows a rising voice whose second harmonic is the loudest, and is blank in silence', () => {
  const samples = Int16Array.from({ length: 48_000 }, (_, i) => {
    const time = i / 24_000;
    const phase = 2 * Math.PI * (100 * time + 50 * time * time); // from 100 Hz to 200 Hz in a second
    return time < 1 ? 3000 * Math.sin(phase) + 5000 * Math.sin(2 * phase) + 2000 * Math.sin(3 * phase) : 0;
  });
  for (const [i, hertz] of trackPitch(samples, 20).entries()) {
    assert.ok(Math.abs(hertz - (i < 10 ? 105 + 10 * i : 0)) < 3, `${hertz} Hz at point ${i}`);
  }
});
