import assert from 'node:assert/strict';
import type { Heard } from './hear.ts';

/** The sound in every fixture, for 2 s. No two moments of it are alike, so any stretch tells its own time. */
export const chirp = (time: number) => 0.5 * Math.sin(2 * Math.PI * (200 * time + 200 * time * time));

/** Checks that the chirp's moment `moment` is heard at `time`, to within 2 ms. */
export function assertChirp({ samples, sampleRate }: Heard, time: number, moment = time): void {
  const length = Math.round(0.15 * sampleRate);
  const heard = samples.subarray(Math.round(time * sampleRate)).subarray(0, length);
  const reach = Math.round(0.06 * sampleRate);
  const expected = Float32Array.from({ length: length + 2 * reach }, (_, i) =>
    chirp(moment + (i - reach) / sampleRate),
  );
  let best = { lag: 0, match: 0 };
  for (let lag = -reach; lag <= reach; lag++) {
    let match = 0;
    for (let i = 0; i < heard.length; i++) match += heard[i]! * expected[i + reach + lag]!;
    if (match > best.match) best = { lag, match };
  }
  const level = best.match / (length * 0.125);
  assert.ok(level > 0.4 && level < 1.2, `at ${time} s the chirp's level is ${level}`);
  assert.ok(Math.abs(best.lag / sampleRate) <= 0.002, `at ${time} s the sound is ${best.lag / sampleRate} s early`);
}
