/** A recording's lines, as lessons and the dictionary take them. */
import { spokenForm } from '../../native-models/units.ts';
import { heardWordsReader } from '../editing/heard-words.ts';
import { placeWords } from '../editing/place-words.ts';
import type { Span } from '../formats/spans.ts';
import { isCommunityLanguage } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';
import type { Recording } from '../project/recordings.ts';
import { readSegments } from '../project/segments.ts';
import { conversion, mainSpelling, requireConversion } from '../spelling/spellings.ts';
import { recordingSpellings, spellingOf } from '../spelling/stored.ts';
import type { Translation } from '../transcript.ts';

export interface StoryWord extends Span {
  /** With its punctuation. */
  text: string;
  spoken: string;
  /** A model has heard it there. Otherwise its time is a guess. */
  isTimed: boolean;
}

export interface StoryLine extends Span {
  id: string;
  recordingId: string;
  speaker: string | null;
  language: string;
  /** It is in the community's language. */
  isOwn: boolean;
  draft: boolean;
  text: string;
  translations: Translation[];
  words(): StoryWord[];
}

export interface StoryOptions {
  /** Also text that nobody has checked. */
  drafts?: boolean;
  /** If not given, the main spelling where a table leads there. */
  spelling?: string;
}

/** Gives what turns each recording's text into a spelling: undefined if no table leads there, unless one is `required`. */
export function convertersTo(project: Project, wanted: string, { required = false } = {}) {
  const [spelling, writtenIn] = [spellingOf(project), recordingSpellings(project)];
  const known = new Map<string, ((text: string) => string) | undefined>();
  return (recordingId: string) => {
    const own = writtenIn(recordingId);
    return known.getOrInsertComputed(own, () => (required ? requireConversion : conversion)(spelling, own, wanted));
  };
}

export function storyReader(project: Project, { drafts, spelling: wanted }: StoryOptions = {}) {
  const [tag, heardIn] = [languageTag(project), heardWordsReader(project.vault)];
  const converterOf = convertersTo(project, wanted ?? mainSpelling, { required: wanted !== undefined });
  return ({ id: recordingId, duration }: Recording): StoryLine[] => {
    const convert = converterOf(recordingId);
    return readSegments(project.vault, recordingId).flatMap((segment) => {
      const { id, start, speaker, draft, text, translations } = segment;
      const end = Math.min(segment.end, duration);
      if (segment.deleted || (draft && !drafts) || !spokenForm(text) || end <= start) return [];
      const isOwn = isCommunityLanguage(segment.language, tag);
      const spelled = (written: string) => (isOwn && convert ? convert(written) : written);
      const words = () =>
        placeWords(text, { start, end }, heardIn(id)).map(({ from, to, heard, ...times }) => {
          const shown = spelled(text.slice(from, to));
          return { ...times, text: shown, spoken: spokenForm(shown), isTimed: !!heard };
        });
      const language = isOwn ? tag : segment.language!;
      return {
        id,
        recordingId,
        start,
        end,
        speaker,
        language,
        isOwn,
        draft,
        text: spelled(text),
        translations: translations.filter((one) => one.text),
        words,
      };
    });
  };
}
