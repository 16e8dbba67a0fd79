import { turnsOf } from '../../native-models/speakers/turns.ts';
import { blockSeconds, type VoiceSpace } from '../../native-models/speakers/voice-space.ts';
import { gapBefore, type Heard, type Spoken, splitBefore } from '../transcription/heard.ts';

/** Cuts found speech between two words where the voice changes. A given span stays whole. */
export async function* inTurns<T extends Spoken>(all: AsyncIterable<Heard<T>>, space?: VoiceSpace) {
  for await (const heard of all) {
    const { blocks = [], words, utterance } = heard;
    if (!space || utterance.span || words.length < 2) {
      yield heard;
      continue;
    }
    const wordAt = new Map(words.slice(1).map((_, i) => [Math.round(gapBefore(heard, i + 1) / blockSeconds), i + 1]));
    const turns = turnsOf(await space.place(blocks), [...wordAt.keys()]);
    yield* splitBefore(
      heard,
      turns.map((block) => wordAt.get(block)!),
    );
  }
}
