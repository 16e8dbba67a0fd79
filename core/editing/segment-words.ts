import type { Revision } from '../project/segments.ts';
import type { Vault } from '../project/vault.ts';
import type { Word } from '../transcript.ts';
import { heardWordsReader } from './heard-words.ts';
import { languageOfWord, placeWords } from './place-words.ts';

/** Gives a segment's words as they leave the project. It has none until a model has heard it or a person tagged one. */
export function wordReader(vault: Vault): (segment: Revision) => Word[] {
  const heardIn = heardWordsReader(vault);
  return (segment) => {
    const heard = heardIn(segment.id);
    if (!heard.length && !segment.wordTags.length) return [];
    return placeWords(segment.text, segment, heard).map((word) => ({
      start: word.start,
      end: word.end,
      text: segment.text.slice(word.from, word.to),
      language: languageOfWord(segment, word) ?? segment.language,
      confidence: segment.draft ? (word.heard?.confidence ?? 0) : 1,
    }));
  };
}
