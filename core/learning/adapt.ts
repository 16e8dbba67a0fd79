/** Where all that is new is a few minutes of new voices, each gets an adapter, and the head stays as it was. */
import { learnAdapter } from '../../native-models/speakers/adapter.ts';
import { examplesOf } from '../../native-models/training/passages.ts';
import { score } from '../evaluation/score.ts';
import { totalLength } from '../formats/spans.ts';
import type { HeardSegment } from './features.ts';
import { chooseHeldBack } from './held-back.ts';
import { draftsOf } from './judge.ts';
import type { Learned } from './keep.ts';
import type { Lesson } from './learn.ts';

/** In seconds. A voice is new if the head learned less than the first from it, and an adapter takes up to the second. */
const [leastSpeech, mostSpeech] = [60, 15 * 60];
const mostVoices = 3;
/** Of a new voice's speech, to tell whether its adapter helps. */
const heldShare = 0.08;

/** The segments of each, or none if the head itself has more than a little to learn. */
export function newVoices({ segments, contact, earlier }: Lesson): HeardSegment[][] {
  if (!earlier?.model.voiceSpace || contact.some(earlier.isNew)) return [];
  const voices = [...Map.groupBy(segments, ({ speaker }) => speaker)].flatMap(([speaker, own]) => {
    const added = totalLength(own.filter(earlier.isNew));
    return speaker !== null && added >= leastSpeech && totalLength(own) - added < leastSpeech ? [own] : [];
  });
  const rest = totalLength(segments.filter(earlier.isNew)) - totalLength(voices.flat().filter(earlier.isNew));
  const suit =
    rest < leastSpeech && voices.length <= mostVoices && voices.every((own) => totalLength(own) <= mostSpeech);
  return suit ? voices : [];
}

/** Undefined unless each adapter does better than the head alone, on speech of its voice that was held back. */
export async function adaptTo(voices: HeardSegment[][], lesson: Lesson): Promise<Learned | undefined> {
  const { segments, options } = lesson;
  const { model: before, hasMet, version, isNew } = lesson.earlier!;
  const tests = voices.map((own) => [...chooseHeldBack(own, hasMet, heldShare)]);
  if (tests.some((own) => !own.length)) return undefined;
  const testTexts = new Set(tests.flat().map(({ text }) => text));
  // What the head did not meet and is not new is what was held back from it.
  const heldBack = new Set(segments.filter((own) => !hasMet(own) && (!isNew(own) || testTexts.has(own.text))));
  const taught = (some: HeardSegment[]) => some.filter((own) => !heldBack.has(own));
  const plain = { ...before, sentences: taught(segments).map(({ text }) => text), adapters: [] };
  const adapters = [];
  for (const [i, own] of voices.entries()) {
    const passages = taught(own).map(({ text, takes }) => ({ labels: before.units.labels(text), takes }));
    const examples = (await examplesOf(passages, before.units.symbols.length, options)).flat();
    const onProgress: typeof options.onProgress = (progress) =>
      options.onProgress?.({ ...progress, done: i + progress.done, total: voices.length });
    adapters.push(await learnAdapter(examples, before.weights, { ...options, onProgress }));
  }
  const model = { ...plain, adapters };
  const results = await Array.fromAsync(voices, async (own, i) => ({
    seconds: totalLength(taught(own)),
    cer: score(await draftsOf(model, tests[i]!, lesson)).cer,
    earlierCer: score(await draftsOf(plain, tests[i]!, lesson)).cer,
  }));
  if (results.some(({ cer, earlierCer }) => cer >= earlierCer)) {
    options.onNotice?.('Tuning to the new voices alone did not help, so it is learning from everything.');
    return undefined;
  }
  return { model, heldBack, adapted: { from: version.id, voices: results }, gaps: version.gaps };
}
