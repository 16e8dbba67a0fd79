/** A long segment is heard in parts, and nobody has said which of its text falls in each. The model works that out. */
import { align } from '../decoding/align.ts';
import type { Head } from '../head.ts';
import { space } from '../units.ts';
import type { Example } from './batches.ts';
import { framesNeeded } from './ctc.ts';
import { toFloats } from './stored-features.ts';

export type Part = Omit<Example, 'labels'>;

export interface Passage {
  labels: number[];
  parts: Part[];
}

/** For each part, how many of the passage's labels have been said by its end. */
export type Shares = number[];

/** Bounds the alignment's memory, at one byte for each frame and state. */
const mostCells = 200e6;

function frameEnds({ parts }: Passage): number[] {
  let end = 0;
  return parts.map(({ frames }) => {
    end += frames;
    return end;
  });
}

/** The first guess: an even rate of speech. */
export function evenShares(passage: Passage): Shares {
  const ends = frameEnds(passage);
  return ends.map((end) => Math.round((passage.labels.length * end) / ends.at(-1)!));
}

/** A better guess, by forced alignment near the last one. */
export async function alignedShares(passage: Passage, shares: Shares, head: Head): Promise<Shares> {
  const { labels, parts } = passage;
  if (parts.length === 1) return shares;
  const ends = frameEnds(passage);
  const frames = ends.at(-1)!;
  const expected = new Float32Array(frames);
  let data: Float32Array | undefined;
  for (const [i, part] of parts.entries()) {
    const [start, said] = [ends[i - 1] ?? 0, shares[i - 1] ?? 0];
    const posteriors = await head.posteriors(toFloats(part.features()));
    data ??= new Float32Array(frames * posteriors.shape[1]!);
    data.set(posteriors.data, start * posteriors.shape[1]!);
    for (let t = 0; t < part.frames; t++) expected[start + t] = said + ((shares[i]! - said) * t) / part.frames;
  }
  const reach = Math.min(750, Math.max(100, Math.floor(mostCells / frames / 4)));
  const path = align({ data: data!, shape: [frames, data!.length / frames] }, labels, {
    centre: (t) => expected[t]!,
    reach,
  });
  if (!path) return shares;
  let said = 0;
  return ends.map((end, i) => {
    for (const index of path.subarray(ends[i - 1] ?? 0, end)) said = Math.max(said, index + 1);
    return said;
  });
}

/** Leaves out any part whose text could not be said in its time. */
export function examplesOf({ labels, parts }: Passage, shares: Shares): Example[] {
  return parts.flatMap((part, i) => {
    const own = labels.slice(shares[i - 1] ?? 0, shares[i]);
    const trimmed = own.slice(own[0] === space ? 1 : 0, own.at(-1) === space ? -1 : undefined);
    return trimmed.length && framesNeeded(trimmed) <= part.frames ? { ...part, labels: trimmed } : [];
  });
}
