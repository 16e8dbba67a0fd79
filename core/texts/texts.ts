/** Written texts and word lists. They have no sound, so they steer drafts and completion with no learning. */
import { basename } from 'node:path';
import type { Writing } from '../../native-models/decoding/decoder.ts';
import { spokenForm } from '../../native-models/units.ts';
import { modelInUse, spellingOfModel } from '../learning/models.ts';
import { Problem } from '../problem.ts';
import { type Project, vaultsOf } from '../project/project.ts';
import { column, type Vault } from '../project/vault.ts';
import { mainSpelling } from '../spelling/spellings.ts';
import { learnedForms, spellingOf } from '../spelling/stored.ts';

export const mostTextBytes = 20e6;
/** In a vault. It is more than a whole Bible. */
const mostCharacters = 6e6;
/** The name of the list that people type words into. */
const typed = '';

export function listTexts({ db }: Vault) {
  const query = "SELECT name, words FROM texts WHERE name != '' ORDER BY rowid";
  return db.prepare<[], { name: string; words: number }>(query).all();
}

function put(vault: Vault, name: string, sentences: string[]): number {
  const lines = sentences.join('\n');
  const [others = 0] = column<number>(vault, 'SELECT total(length(sentences)) FROM texts WHERE name != ?', name);
  if (others + lines.length > mostCharacters) {
    throw new Problem(
      `${name || 'these words'}: the texts may have ${mostCharacters / 1e6} million characters in all. Remove one first`,
    );
  }
  const words = lines.split(/[ \n]/).length;
  vault.db.prepare('INSERT OR REPLACE INTO texts VALUES (?, ?, ?)').run(name, words, lines);
  return words;
}

/** It replaces a text with the same file name. Gives its count of words. */
export const addText = (vault: Vault, path: string, sentences: string[]) =>
  put(vault, basename(path).normalize(), sentences);

export function removeText({ db }: Vault, name: string): void {
  if (!db.prepare('DELETE FROM texts WHERE name = ?').run(name.normalize()).changes)
    throw new Problem(`${name}: there is no such text`);
}

const sentencesOf = (lines: string[]) => lines.flatMap((own) => own.split('\n')).filter(Boolean);

export const typedWords = (vault: Vault) =>
  sentencesOf(column(vault, 'SELECT sentences FROM texts WHERE name = ?', typed));

export function setTypedWords(vault: Vault, text: string): void {
  put(vault, typed, [...new Set(spokenForm(text).split(' '))]);
}

export const sentencesIn = (vault: Vault) => sentencesOf(column(vault, 'SELECT sentences FROM texts ORDER BY name'));

/** A vault's own, and the open vault's. They are in the main spelling, and are given in that of the model in use. */
export function writingOf(project: Project): Writing {
  const [model, spelling] = [modelInUse(project), spellingOf(project)];
  const name = model ? spellingOfModel(model).name : mainSpelling;
  const form = learnedForms(spelling, name)(mainSpelling);
  const formed = (texts: string[]) => (name === mainSpelling && !spelling.tidy ? texts : form ? texts.map(form) : []);
  return {
    sentences: formed(vaultsOf(project).flatMap(sentencesIn)),
    wanted: formed(vaultsOf(project).flatMap(typedWords)),
  };
}
