import assert from 'node:assert/strict';
import { Problem } from '../../core/problem.ts';
import { mutate } from './mutate.ts';
import type { Parser } from './parsers.ts';

export function damagedSample({ samples, inPlace }: Parser, seed: number) {
  const all = Object.entries(samples);
  const [name, content] = all[seed % all.length]!;
  return { name, bytes: mutate(Buffer.from(content), seed, { inPlace }) };
}

/** Throws unless the file is read, or is refused with a Problem. Gives whether it was read. */
export async function tryDamaged(parser: Parser, seed: number): Promise<boolean> {
  const { name, bytes } = damagedSample(parser, seed);
  try {
    await parser.read(name, bytes);
    return true;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    assert.doesNotMatch(error.message, /Cannot read prop|is not a function|is not iterable/);
    return false;
  }
}
