/** What workers say that words mean. A meaning stays only in a vault that has its word. */
import { randomUUID } from 'node:crypto';
import { spokenForm } from '../../native-models/units.ts';
import { Problem } from '../problem.ts';
import { type Project, vaultsOf } from '../project/project.ts';
import { among, column } from '../project/vault.ts';
import { mayHave } from '../search/sieve.ts';
import { conversion, mainSpelling } from '../spelling/spellings.ts';
import { spellingOf } from '../spelling/stored.ts';

export interface Meaning {
  language: string;
  text: string;
}

/** By word. A circle sees the open vault's too. */
export function meaningsIn(project: Project): Map<string, Meaning[]> {
  const query = 'SELECT word, language, text FROM meanings ORDER BY created, id';
  const rows = vaultsOf(project).flatMap(({ db }) => db.prepare<[], Meaning & { word: string }>(query).all());
  const latest = [...new Map(rows.map((row) => [`${row.language} ${row.word}`, row])).values()].filter(
    ({ text }) => text,
  );
  return new Map(
    [...Map.groupBy(latest, ({ word }) => word)].map(([word, own]) => [
      word,
      own.map(({ language, text }) => ({ language, text })),
    ]),
  );
}

/** The words in the history of these recordings, or with `others` of all the rest, as written and in the main spelling. */
export function wordsIn(project: Pick<Project, 'vault' | 'open'>, recordings: string[], others = false): Set<string> {
  const spelling = spellingOf(project);
  const texts = project.vault.db.prepare<[string], [spelling: string, text: string]>(
    `SELECT spelling, text FROM revisions JOIN segments ON segments.id = segment_id JOIN recordings ON recordings.id = recording_id
     WHERE recording_id ${others ? 'NOT' : ''} IN ${among}`,
  );
  const tokens = new Map<string, Set<string>>();
  for (const [name, text] of texts.raw().iterate(JSON.stringify(recordings))) {
    const own = tokens.getOrInsertComputed(name, () => new Set());
    for (const token of text.split(/\s+/)) own.add(token);
  }
  const words = new Set<string>();
  for (const [name, own] of tokens) {
    const convert = conversion(spelling, name, mainSpelling);
    for (const token of own) {
      for (const form of new Set([token, convert?.(token) ?? token]))
        for (const word of spokenForm(form).split(' ')) words.add(word);
    }
  }
  return words;
}

/** Of the words that have meanings. */
export function explainedIn(project: Pick<Project, 'vault' | 'open'>, recordings: string[]) {
  const explained = new Set(column(project.vault, 'SELECT DISTINCT word FROM meanings'));
  const words = explained.size ? explained.intersection(wordsIn(project, recordings)) : explained;
  return { words: [...words], lastUses: words.size ? [...words.difference(wordsIn(project, recordings, true))] : [] };
}

/** Empty text takes it away. */
export function setMeaning(project: Project, given: string, { language, text }: Meaning, author: string): void {
  const word = spokenForm(given);
  const isKnown = () =>
    mayHave(project.vault, word, true).some((id) => wordsIn(project, [id]).has(word)) ||
    wordsIn(project, [], true).has(word);
  if (!word || !isKnown()) throw new Problem(`"${given}": no transcript here has this word`);
  project.vault.db
    .prepare('INSERT INTO meanings VALUES (?, ?, ?, ?, ?, ?)')
    .run(randomUUID(), word, language, text.trim(), author, new Date().toISOString());
}
