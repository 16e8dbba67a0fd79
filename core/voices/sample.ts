/** What is kept of a segment's sound for telling voices apart. */

import { clusterVoices } from '../../native-models/speakers/cluster.ts';
import { type Print, pooled } from '../../native-models/speakers/prints.ts';
import { spreadOf } from '../../native-models/speakers/turns.ts';
import type { VoiceSpace } from '../../native-models/speakers/voice-space.ts';

export interface VoiceSample {
  /** Of the base's features, so that it outlasts a model. */
  print: Print;
  placed: Print;
  spread: number;
}

/** Undefined for under half a second. */
export async function sampleOf(space: VoiceSpace, blocks: Print[]): Promise<VoiceSample | undefined> {
  if (blocks.length < 2) return undefined;
  const placed = await space.place(blocks);
  return { print: pooled(blocks), placed: pooled(placed), spread: spreadOf(placed) };
}

/** In order of first appearance. */
export function groupByVoice<T>(samples: Map<T, VoiceSample>): { members: T[]; print: Print; placed: Print }[] {
  const [keys, all] = [[...samples.keys()], [...samples.values()]];
  const weighted = (value: (sample: VoiceSample) => number) =>
    all.reduce((sum, sample) => sum + value(sample) * sample.print.frames, 0);
  const spread = weighted((sample) => sample.spread) / weighted(() => 1);
  const groups = clusterVoices(
    all.map(({ placed }) => placed),
    spread,
  );
  return groups.map((group) => ({
    members: group.map((i) => keys[i]!),
    print: pooled(group.map((i) => all[i]!.print)),
    placed: pooled(group.map((i) => all[i]!.placed)),
  }));
}
