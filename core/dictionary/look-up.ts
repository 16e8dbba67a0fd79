/** The dictionary as the window shows it. */
import { spokenForm } from '../../native-models/units.ts';
import type { Project } from '../project/project.ts';
import { clipsOf, entriesOf, examplesOf, hearableIn } from './entries.ts';

export const listWords = (project: Project) =>
  entriesOf(project, hearableIn(project)).map(({ lines, ...entry }) => entry);

/** With `drafts`, it gives takes to compare a doubtful word with. */
export function lookUp(project: Project, words: string[], drafts: boolean) {
  const wanted = new Set(words.map(spokenForm));
  const entries = entriesOf(project, hearableIn(project), { drafts }).filter(({ word }) => wanted.has(word));
  return {
    clips: entries.flatMap((entry) => clipsOf(entry, 6)),
    examples: entries.flatMap((entry) => examplesOf(entry, 3)).map(({ words: _, ...line }) => line),
  };
}
