/** A name on hold in what belongs to no recording: written texts, word lists and the dictionary's meanings. */
import { spokenForm } from '../../native-models/units.ts';
import { column, type Vault } from '../project/vault.ts';
import { findMatches, fold } from '../text/matching.ts';
import { addText, removeText } from '../texts/texts.ts';

/** A sentence of the text called `from`, or the wording of the meaning whose id is `from`. */
export interface Passage {
  kind: 'sentence' | 'meaning';
  from: string;
  text: string;
}

/** An apostrophe may be a letter, but it also joins a name to "'s" and "d'". */
const plain = (text: string) => fold(text).replaceAll("'", ' ');

/** Gives whether a text has the name as a word, in any case, and with or without its diacritics. */
export function mentionOf(speaker: string): (text: string) => boolean {
  // Written texts are kept in spoken form, which has no full stops or brackets.
  const names = [...new Set([speaker, spokenForm(speaker)].map((name) => plain(name).trim()))];
  return (given) => {
    const text = plain(given);
    return names.some((name) => text.includes(name) && findMatches(text, name, { wholeWords: true }).length);
  };
}

/** A text counts whole if its file's name has the name. */
export function withName(passages: Passage[], speaker: string): Passage[] {
  const mentions = mentionOf(speaker);
  const files = new Set(passages.flatMap(({ kind, from }) => (kind === 'sentence' ? from : [])));
  const named = new Set(files.values().filter(mentions));
  return passages.filter(({ from, text }) => named.has(from) || mentions(text));
}

function writingIn({ db }: Vault): Passage[] {
  const rows = (query: string) => db.prepare<[], [string, string]>(query).raw().all();
  return [
    ...rows('SELECT name, sentences FROM texts').flatMap(([from, lines]) =>
      lines.split('\n').map((text): Passage => ({ kind: 'sentence', from, text })),
    ),
    ...rows('SELECT id, text FROM meanings').map(([from, text]): Passage => ({ kind: 'meaning', from, text })),
  ];
}

/** Takes passages out of a vault, or puts them back. Emptied rows stay, so that an exchange does not fill them again. */
function setPresent(vault: Vault, passages: Passage[], isPresent: boolean): void {
  const { sentence = [], meaning = [] } = Object.groupBy(passages, ({ kind }) => kind);
  const word = vault.db.prepare('UPDATE meanings SET text = ? WHERE id = ?');
  for (const { from, text } of meaning) word.run(isPresent ? text : '', from);
  for (const [name, own] of Map.groupBy(sentence, ({ from }) => from)) {
    const [stored = ''] = column(vault, 'SELECT sentences FROM texts WHERE name = ?', name);
    const [had, these] = [new Set(stored.split('\n')), new Set(own.map(({ text }) => text))];
    addText(vault, name, [...(isPresent ? had.union(these) : had.difference(these))].filter(Boolean));
  }
}

export function takeWriting(vault: Vault, speaker: string): Passage[] {
  const taken = withName(writingIn(vault), speaker);
  setPresent(vault, taken, false);
  for (const name of column(vault, 'SELECT name FROM texts').filter(mentionOf(speaker))) removeText(vault, name);
  return taken;
}

export const putWritingBack = (vault: Vault, passages: Passage[]) =>
  vault.db.transaction(setPresent).immediate(vault, passages, true);
