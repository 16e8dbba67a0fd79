/** Splits a project's recording by voice. */
import { leastVoiceFrames } from '../../native-models/speakers/cluster.ts';
import { nearestVoice } from '../../native-models/speakers/match.ts';
import { blockPrints, type Print } from '../../native-models/speakers/prints.ts';
import { blockFrames } from '../../native-models/speakers/voice-space.ts';
import { cutSpans } from '../../native-models/voice/utterances.ts';
import { openSpeech } from '../audio/speech.ts';
import { length } from '../formats/spans.ts';
import { openRecording } from '../project/recordings.ts';
import { type Revision, readSegments } from '../project/segments.ts';
import type { Vault } from '../project/vault.ts';
import type { OpenModel } from '../transcription/open-model.ts';
import { groupByVoice, sampleOf, type VoiceSample } from './sample.ts';
import { addVoice, forgetVoices, giveVoice, segmentsWithVoice, storedPrint, voicesOfRecording } from './stored.ts';

/** Less than this has no print. */
const shortestSeconds = 0.6;

/** The segments that nobody is named for, and that have not been given a voice. */
export function awaitingVoices(vault: Vault, id: string, all = false): Revision[] {
  const done = segmentsWithVoice(vault, id);
  return readSegments(vault, id).filter(
    (own) => !own.deleted && length(own) >= shortestSeconds && (all || (own.speaker === null && !done.has(own.id))),
  );
}

export interface FindOptions {
  /** By segment, from work that has just been done on them. Each is given a voice, even if it has a speaker. */
  heard?: Map<string, VoiceSample>;
  /** Forget the recording's voices, and listen to all its segments. */
  afresh?: boolean;
}

/** A new group of segments joins one of the recording's voices if it is like it. */
export async function findVoices(vault: Vault, id: string, model: OpenModel, options: FindOptions = {}) {
  const { heard = new Map<string, VoiceSample>(), afresh = false } = options;
  const { base, recogniser } = model;
  const space = recogniser.voices;
  if (!space) return;
  forgetVoices(vault, id, base.id);
  const done = afresh ? new Set() : segmentsWithVoice(vault, id);
  const samples = new Map([...heard].filter(([segment]) => !done.has(segment)));
  const spans = awaitingVoices(vault, id, afresh).filter((segment) => !samples.has(segment.id));
  if (spans.length) {
    using source = openRecording(vault, id);
    const blocks: Print[] = [];
    for await (const utterance of cutSpans((await openSpeech(source)).blocks, spans)) {
      blocks.push(...blockPrints(await base.encode(utterance.samples), blockFrames));
      const sample = utterance.last && (await sampleOf(space, blocks.splice(0)));
      if (sample) samples.set(utterance.span.id, sample);
    }
  }
  if (!samples.size) return;
  const earlier = afresh ? [] : voicesOfRecording(vault, id);
  const placed = await space.place(earlier.map((voice) => storedPrint(vault, base.id, voice)!));
  const groups = groupByVoice(samples);
  vault.db
    .transaction(() => {
      if (afresh) forgetVoices(vault, id);
      for (const group of groups) {
        const nearest = nearestVoice(group.placed, placed);
        const joins = nearest && (nearest.isSame || group.print.frames < leastVoiceFrames);
        const number = joins ? earlier[nearest.index]!.number : addVoice(vault, id, base.id, group.print);
        giveVoice(vault, id, group.members, number);
      }
    })
    .immediate();
}
