/** Learns which language is which: by sound for stretches, and by spelling for single words. */
import type { CommunityModel } from '../../native-models/community-model.ts';
import { learnLanguageHead } from '../../native-models/languages/language-head.ts';
import { learnLexicon } from '../../native-models/languages/lexicon.ts';
import { stretchesOf } from '../../native-models/languages/stretches.ts';
import { loadRecogniser } from '../../native-models/recogniser.ts';
import type { Part } from '../../native-models/training/batches.ts';
import { toFloats } from '../../native-models/training/stored-features.ts';
import { spokenForm } from '../../native-models/units.ts';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { canonicalTag, primaryLanguage } from '../formats/language.ts';
import { totalLength } from '../formats/spans.ts';
import { isCommunityLanguage } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';
import { type HeardSegment, hearSegments, partsOf } from './features.ts';
import { labelGaps } from './gaps.ts';
import type { Learned } from './keep.ts';
import type { Lesson } from './learn.ts';

/** Gives the project's own tag for a contact language, null for the community's, and undefined for any other. */
function sorter(project: Project): (tag: string | null) => string | null | undefined {
  const [community, { contact }] = [languageTag(project), project.settings];
  const known = new Map<string | null, string | null | undefined>();
  return (tag) => {
    if (!known.has(tag)) {
      const own = contact.find((other) => primaryLanguage(other) === primaryLanguage(tag));
      known.set(tag, isCommunityLanguage(tag, community) ? null : own);
    }
    return known.get(tag);
  };
}

/** A translation with no language marked is taken to be in the contact language, if there is only one. */
export function lexiconOf(project: Project, segments: HeardSegment[]) {
  const [sort, { contact }] = [sorter(project), project.settings];
  const unmarked = contact.length === 1 ? contact[0] : undefined;
  const writings = segments.map(({ text, language, wordTags, translations }) => ({
    text,
    language: sort(language) ?? null,
    tags: wordTags.map(([word, tag]): [string, string | null] => [
      word,
      sort(tag) === undefined ? canonicalTag(tag) : sort(tag)!,
    ]),
    translations: translations.flatMap((own) => {
      const tag = own.language === null ? unmarked : sort(own.language);
      return tag ? { language: tag, text: spokenForm(own.text) } : [];
    }),
  }));
  const lexicon = learnLexicon(writings);
  return lexicon.contact.length || lexicon.tagged.length ? lexicon : undefined;
}

/** One in this many of the machine's labels is kept aside, to tell whether the rest help. */
const testEvery = 4;

/** Stretches that the machine labelled between the segments are used only if that puts more speech in its language. */
export async function learnLanguages(lesson: Lesson, { model, heldBack }: Learned) {
  const { project, segments, contact, hearing, options } = lesson;
  const sort = sorter(project);
  const taught = segments.filter((segment) => !heldBack.has(segment));
  function learnWith(labelled: Pick<HeardSegment, 'language' | 'takes'>[]) {
    const byLanguage = Map.groupBy([...taught, ...contact, ...labelled], ({ language }) => sort(language) ?? null);
    const others = [...byLanguage].flatMap(([tag, own]) =>
      tag ? { tag, spelled: !whisperKnows(tag), parts: partsOf(own) } : [],
    );
    return learnLanguageHead(partsOf(byLanguage.get(null) ?? []), others, model.weights, options);
  }
  const languageHead = await learnWith([]);
  const labels = await labelGaps(lesson, { ...model, languageHead }, taught);
  if (!labels.length) return { languageHead };

  const heard = await hearSegments(labels, [1], hearing);
  const isTest = (_: unknown, i: number) => i % testEvery === 0;
  const wider = await learnWith(heard.filter((own, i) => !isTest(own, i)));
  const tests = [partsOf([...heldBack]), partsOf(heard.filter(isTest))] as const;
  const helps =
    (await misjudged({ ...model, languageHead: wider }, ...tests)) <
    (await misjudged({ ...model, languageHead }, ...tests));
  const used = helps ? [...new Set(labels.map(({ recordingId }) => recordingId))] : [];
  return { languageHead: helps ? wider : languageHead, gaps: { seconds: totalLength(labels), used } };
}

/** How many frames get the wrong language, whether or not another has just been heard. */
async function misjudged(model: CommunityModel, own: Part[], other: Part[]): Promise<number> {
  await using recogniser = await loadRecogniser(model);
  let frames = 0;
  for (const [parts, truth] of [
    [own, false],
    [other, true],
  ] as const) {
    for (const part of parts) {
      const evidence = await recogniser.otherness(toFloats(part.features()));
      for (const { from, to, isOther } of [...stretchesOf(evidence, 'wary'), ...stretchesOf(evidence, 'ready')]) {
        if (isOther !== truth) frames += to - from;
      }
    }
  }
  return frames;
}
