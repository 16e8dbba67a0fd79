/** What the checked texts show of the spelling. */
import { letterReader } from '../../native-models/alphabet.ts';
import type { Project } from '../project/project.ts';
import { teachingSegments } from '../project/teaching.ts';
import { lookAlikesIn } from './look-alikes.ts';
import { counted, leastUses, proposeAlphabet } from './propose.ts';
import { carried } from './rules.ts';
import { inLearnedSpelling, spellingOf } from './stored.ts';

const mostStrays = 60;

/** The accepted one, or else the one that these texts suggest. */
export const alphabetOf = (project: Project, segments: { text: string }[]) =>
  spellingOf(project).alphabet ?? proposeAlphabet(segments.map(({ text }) => text));

export function surveySpelling(project: Project) {
  const written = teachingSegments(project);
  const segments = inLearnedSpelling(project, written).converted;
  const texts = segments.map(({ text }) => text);
  const proposed = proposeAlphabet(texts);
  const alphabet = spellingOf(project).alphabet ?? proposed;
  const words = counted(texts.flatMap((text) => text.split(' ')));
  const [read, uses, marks] = [letterReader(alphabet), new Map<string, number>(), new Set<string>()];
  for (const [word, count] of words) {
    for (const { kind, plain, tone, length } of read(word)) {
      const parts = kind === 'gap' ? [] : new Set([plain.normalize(), tone, length].filter(Boolean));
      for (const part of parts) uses.set(part, (uses.get(part) ?? 0) + count);
      for (const mark of (plain + length).match(/[\p{M}ʰ-ʸˠ-ˤːˑ:꞉·]/gu) ?? []) marks.add(mark);
    }
  }
  const listed = new Set(Object.values(alphabet).flat());
  const few = leastUses(uses.values().reduce((a, b) => a + b, 0)) * 3;
  const strays = [...uses]
    .filter(([letter, count]) => !listed.has(letter) && !marks.has(letter) && (count < few || alphabet !== proposed))
    .slice(0, mostStrays)
    .flatMap(([letter, count]) => {
      const segment = segments.find(({ text }) => text.normalize('NFD').includes(letter.normalize('NFD')));
      return segment
        ? { letter: carried(letter), uses: count, recordingId: segment.recordingId, id: segment.id, text: segment.text }
        : [];
    });
  const differs = (form: string) => written.filter(({ text }) => text !== text.normalize(form)).length;
  return {
    proposed,
    uses: [...uses],
    marks: [...marks].map(carried),
    lookAlikes: lookAlikesIn(texts),
    strays,
    /** Segments whose accents are typed apart from their letters, where others have them joined. Both are read alike. */
    decomposed: differs('NFD') && differs('NFC'),
  };
}
