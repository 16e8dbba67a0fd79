/** What a model hears in every frame of a recording's speech. */
import type { Watch } from '../../native-models/progress.ts';
import { type Frames, toCosts } from '../../native-models/reading/frames.ts';
import { findUtterances } from '../../native-models/voice/utterances.ts';
import { openSpeech } from '../audio/speech.ts';
import type { ByteSource } from '../byte-source.ts';
import { framesFile } from '../listening/sound-cache.ts';
import type { Recording } from '../project/recordings.ts';
import type { Vault } from '../project/vault.ts';
import type { OpenModel } from '../transcription/open-model.ts';

export async function hearFrames(
  { base, recogniser, units }: OpenModel,
  source: ByteSource,
  watch: Watch,
): Promise<Frames> {
  const { duration, blocks } = await openSpeech(source, watch);
  const [parts, runs]: [Uint8Array[], Frames['runs']] = [[], []];
  let frame = 0;
  for await (const { start, end, samples } of findUtterances(blocks)) {
    watch.signal?.throwIfAborted();
    const posteriors = await recogniser.surest(await base.encode(samples));
    parts.push(toCosts(posteriors));
    runs.push([frame, start]);
    frame += posteriors.shape[0]!;
    watch.onProgress?.({ task: 'Listening', done: end, total: duration });
  }
  return { costs: Buffer.concat(parts), labels: units.symbols.length, runs };
}

/** The file is the model's checksum, a line of JSON, and the costs. */
export function keepFrames(vault: Vault, recording: Recording, model: string, { costs, ...rest }: Frames): void {
  if (costs.length < vault.spareBytes())
    vault.write(framesFile(recording), [`${model}${JSON.stringify(rest)}\n`, costs]);
}

export function hasFrames(vault: Vault, recording: Recording, model: string): boolean {
  if (!vault.sizeOf(framesFile(recording))) return false;
  using file = vault.read(framesFile(recording));
  return Buffer.from(file.read(0, model.length)).toString() === model;
}

export function keptFrames(vault: Vault, recording: Recording, model: string): Frames | undefined {
  if (!hasFrames(vault, recording, model)) return undefined;
  using file = vault.read(framesFile(recording));
  const bytes = Buffer.from(file.read(0, file.size));
  const end = bytes.indexOf('\n');
  return { ...JSON.parse(bytes.toString('utf8', model.length, end)), costs: bytes.subarray(end + 1) };
}
