/** The spelling is the whole project's, and is kept in the open vault. */
import { spokenForm } from '../../native-models/units.ts';
import { type Project, vaultsOf } from '../project/project.ts';
import { getSetting, setSetting } from '../project/vault.ts';
import { checkSpelling, conversion, mainSpelling, type Spelling, tidier, usualSpelling } from './spellings.ts';

export const spellingOf = ({ open }: Pick<Project, 'open'>): Spelling => ({
  ...usualSpelling,
  ...JSON.parse(getSetting(open, 'spelling') ?? '{}'),
});

export function changeSpelling(project: Project, changes: Partial<Spelling>): void {
  const spelling = { ...spellingOf(project), ...changes };
  checkSpelling(spelling);
  setSetting(project.open, 'spelling', JSON.stringify(spelling));
}

/** Gives the spelling that each recording is written in. */
export function recordingSpellings(project: Project): (recordingId: string) => string {
  const query = "SELECT id, spelling FROM recordings WHERE spelling != ''";
  const named = new Map(vaultsOf(project).flatMap(({ db }) => db.prepare<[], [string, string]>(query).raw().all()));
  return (id) => named.get(id) ?? mainSpelling;
}

/** Gives what turns text in a spelling into what a model learns: the spoken form of `to`. Undefined if no table does. */
export function learnedForms(spelling: Spelling, to = spelling.learned) {
  const [tidy, known] = [tidier(spelling), new Map<string, ((text: string) => string) | undefined>()];
  return (from: string) => {
    if (!known.has(from)) {
      const convert = from === to ? tidy : conversion(spelling, from, to);
      known.set(from, convert && ((text) => spokenForm(convert(text))));
    }
    return known.get(from);
  };
}

/** The segments with their text as it is learned, and apart from them those that no table leads from. */
export function inLearnedSpelling<T extends { recordingId: string; text: string }>(
  project: Project,
  segments: T[],
  to?: string,
) {
  const [formOf, writtenIn] = [learnedForms(spellingOf(project), to), recordingSpellings(project)];
  const [converted, stranded]: [T[], T[]] = [[], []];
  for (const segment of segments) {
    const form = formOf(writtenIn(segment.recordingId));
    if (form) converted.push({ ...segment, text: form(segment.text) });
    else stranded.push(segment);
  }
  return { converted, stranded };
}
