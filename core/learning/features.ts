import { type Encoder, framesPerSecond } from '../../native-models/community-base.ts';
import type { Watch } from '../../native-models/progress.ts';
import { resample } from '../../native-models/signal/resample.ts';
import { sampleRate } from '../../native-models/signal/spectrum.ts';
import type { Part } from '../../native-models/training/batches.ts';
import { packFeatures, unpackFeatures } from '../../native-models/training/stored-features.ts';
import { cutSpans } from '../../native-models/voice/utterances.ts';
import { openSpeech } from '../audio/speech.ts';
import { milliseconds, type Span, totalLength } from '../formats/spans.ts';
import { Refusal } from '../problem.ts';
import { getRecording, openRecording } from '../project/recordings.ts';
import type { TeachingSegment } from '../project/teaching.ts';
import type { Vault } from '../project/vault.ts';
import type { LearningCache } from './cache.ts';

type Heard<T> = T & {
  /** Names the audio and the base, whatever the text. */
  key: string;
  /** Its parts, at each speed. */
  takes: Part[][];
};

export type HeardSegment = Heard<TeachingSegment>;

/** At their own speed. */
export const partsOf = (some: { takes: Part[][] }[]) => some.flatMap(({ takes }) => takes[0]!);

interface Home {
  vault: Vault;
  cache: LearningCache;
}

export interface Hearing extends Watch {
  base: Encoder;
  homeOf(recordingId: string): Home;
  name: string;
}

/** Gives each segment its features, computing those that the cache lacks. They stay on disk until a step needs them. */
export async function hearSegments<T extends Span & { recordingId: string }>(
  segments: T[],
  speeds: number[],
  { base, homeOf, name, ...watch }: Hearing,
): Promise<Heard<T>[]> {
  const homes = new Map([...new Set(segments.map(({ recordingId }) => recordingId))].map((id) => [id, homeOf(id)]));
  const cacheOf = ({ recordingId }: { recordingId: string }) => homes.get(recordingId)!.cache;
  const keyed = segments.map((segment) => {
    const audio = getRecording(homes.get(segment.recordingId)!.vault, segment.recordingId).sha256;
    return { ...segment, key: `${base.id} ${audio} ${milliseconds(segment.start)} ${milliseconds(segment.end)}` };
  });
  const takes = speeds.flatMap((speed) =>
    keyed.map(({ key, recordingId, start, end }) => ({
      key: `${key} ${speed}`,
      recordingId,
      speed,
      start: start / speed,
      end: end / speed,
    })),
  );
  for (const [cache, own] of Map.groupBy(takes, cacheOf)) cache.markUsed(own.map(({ key }) => key));
  const missing = takes.filter((take) => !cacheOf(take).frames(take.key));
  const total = totalLength(missing);
  const [home] = homes.values();
  const lacking = 1.1 * total * framesPerSecond * base.width - (home?.vault.spareBytes() ?? 0);
  if (total && lacking > 0) {
    const megabytes = Math.ceil(lacking / 1e6);
    throw new Refusal('diskFull', `${name}: the disk is too full to learn. Free ${megabytes} MB and try again`);
  }
  let done = 0;
  for (const spans of Map.groupBy(missing, ({ recordingId, speed }) => `${recordingId} ${speed}`).values()) {
    const { recordingId, speed } = spans[0]!;
    const { vault, cache } = homes.get(recordingId)!;
    using source = openRecording(vault, recordingId);
    const played = resample((await openSpeech(source)).blocks, sampleRate * speed);
    let frames: number[] = [];
    for await (const { start, end, samples, span, last } of cutSpans(played, spans)) {
      watch.signal?.throwIfAborted();
      const features = await base.encode(samples);
      cache.putPart(span.key, frames.length, packFeatures(features));
      frames.push(features.shape[0]!);
      if (last) {
        cache.finishSegment(span.key, frames);
        frames = [];
      }
      done += end - start;
      watch.onProgress?.({ task: 'Listening', done, total });
    }
  }
  const partsOf = (cache: LearningCache, key: string) =>
    cache
      .frames(key)!
      .map((frames, i): Part => ({ frames, features: () => unpackFeatures(cache.part(key, i), base.width) }));
  return keyed.map((segment) => ({
    ...segment,
    takes: speeds.map((speed) => partsOf(cacheOf(segment), `${segment.key} ${speed}`)),
  }));
}
