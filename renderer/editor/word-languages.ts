/** The languages of single words, within a segment of another. */
import { languageOfWord, type PlacedWord } from '../../core/editing/place-words.ts';
import { primaryLanguage } from '../../core/formats/language.ts';
import type { Range } from '../../core/text/matching.ts';
import { tagsFor, tagsWithin } from '../../core/text/word-tags.ts';
import { mixed } from '../../native-models/languages/lexicon.ts';
import type { Editor, Segment } from './document.ts';
import { wordsOf } from './words.ts';

/** The community's first. None where the project has no contact language. */
export const wordLanguages = ({ languages }: Editor) => (languages.length > 1 ? [...languages, mixed] : []);

/** As one of `wordLanguages`, where it is one of them. */
export function languageAt(editor: Editor, segment: Segment, word?: PlacedWord): string {
  const tag = (word && languageOfWord(segment, word)) ?? segment.language;
  const primary = primaryLanguage(tag);
  return editor.languages.find((own) => !primary || primaryLanguage(own) === primary) ?? tag!;
}

/** Those that a selection covers, or the one that the caret touches. */
export const wordsIn = (segment: Segment, [start, end]: Range) =>
  wordsOf(segment).filter(({ from, to }) => (start === end ? from <= start && start <= to : from < end && start < to));

export function tagWords({ document }: Editor, segment: Segment, words: PlacedWord[], language: string): void {
  const { id, text, wordTags } = segment;
  const added = words.flatMap(({ from, to }) => tagsFor(text.slice(from, to), language));
  if (added.length) document.change([{ id, wordTags: tagsWithin(text, [...wordTags, ...added]) }]);
}
