import { setDetails } from '../library/details.ts';
import type { LibraryEntry } from '../library/library.ts';
import { isCommunityLanguage } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';
import { conversion, requireConversion } from '../spelling/spellings.ts';
import { spellingOf } from '../spelling/stored.ts';
import type { Segment } from '../transcript.ts';

/** With its text, words and their alternatives in another spelling. Speech in another language stays as it is. */
export function respelled<T extends Pick<Segment, 'text' | 'words' | 'language'>>(
  segment: T,
  convert: (text: string) => string,
  community: string,
): T {
  if (!isCommunityLanguage(segment.language, community)) return segment;
  const words = segment.words.map((word) => ({
    ...word,
    text: convert(word.text),
    alternatives: word.alternatives?.map(convert),
  }));
  return { ...segment, text: convert(segment.text), words };
}

/** Puts drafts in the recording's spelling. If no table leads there, a recording that nobody has written in takes theirs. */
export function respellerFor(
  project: Project,
  entry: LibraryEntry,
  drafted = entry.spelling,
): (draft: Segment) => Segment {
  const [spelling, tag] = [spellingOf(project), languageTag(project)];
  if (!conversion(spelling, drafted, entry.spelling) && !entry.corrected && !entry.reviewed) {
    setDetails(project.vault, entry.id, { spelling: drafted });
    return (draft) => draft;
  }
  const convert = requireConversion(spelling, drafted, entry.spelling);
  return (draft) => respelled(draft, convert, tag);
}
