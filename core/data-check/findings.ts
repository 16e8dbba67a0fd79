/** The segments that a worker should look at before learning. A finding goes when its segment is changed or reviewed. */
import { letterReader, toneMark } from '../../native-models/alphabet.ts';
import type { soundFaults } from '../../native-models/voice/sound-faults.ts';
import { LearningCache } from '../learning/cache.ts';
import { fits } from '../learning/material.ts';
import { readNotes } from '../learning/notes.ts';
import { type Project, placeOf } from '../project/project.ts';
import { getRecording } from '../project/recordings.ts';
import { teachingSegments } from '../project/teaching.ts';
import { inLearnedSpelling } from '../spelling/stored.ts';
import { alphabetOf } from '../spelling/survey.ts';
import { type Fit, flaggedFrom, isLeftOut } from './fit.ts';

type SoundFault = ReturnType<typeof soundFaults>[number];
export type Fault = SoundFault | 'mismatch' | 'otherLanguage' | 'noTones' | 'strangeTone';

/** A text is taken to lack its tones if so many vowels would all go unmarked less often than this. */
const unlikely = 0.001;

function toneFaults(project: Project, segments: { text: string }[]): Fault[][] {
  const alphabet = alphabetOf(project, segments);
  const [read, known] = [letterReader(alphabet), new Set(alphabet.tones)];
  const isStrange = (tone: string) =>
    !known.has(tone) && !(/^\p{M}/u.test(tone) && [...tone].every((own) => known.has(own)));
  const listed = new Set([...alphabet.vowels, ...alphabet.consonants].map((letter) => letter.normalize('NFD')));
  const counts = segments.map(({ text }) => {
    const letters = known.size ? read(text) : [];
    return {
      vowels: letters.filter(({ kind }) => kind === 'vowel').length,
      tones: letters.filter(({ tone }) => tone).length,
      strange: letters.some(
        ({ tone, plain }) => (tone && isStrange(tone)) || (toneMark.test(plain) && !listed.has(plain)),
      ),
    };
  });
  const sum = (name: 'vowels' | 'tones') => counts.reduce((total, own) => total + own[name], 0);
  const unmarked = 1 - Math.min(0.9, sum('tones') / sum('vowels'));
  return counts.map(({ vowels, tones, strange }) =>
    strange ? ['strangeTone'] : !tones && unmarked ** vowels < unlikely ? ['noTones'] : [],
  );
}

export function findings(project: Project) {
  const written = teachingSegments(project);
  const texts = new Map(written.map(({ id, text }) => [id, text]));
  const segments = inLearnedSpelling(project, written).converted.filter(({ text }) => text);
  using cache = new LearningCache(project.vault);
  const matches = readNotes<Fit>(cache, 'fit');
  const sounds = readNotes<{ faults: SoundFault[] }>(cache, 'sound');
  const languages = readNotes<{ language: string | null }>(cache, 'language');
  const tones = toneFaults(project, segments);
  const all = segments.map((segment, i) => {
    const { id, recordingId, start, reviewed } = segment;
    const fresh = <T extends { revisionId: string }>(notes: Map<string, T>) =>
      notes.get(id)?.revisionId === segment.revisionId ? notes.get(id) : undefined;
    const mismatch = fits(segment) ? (fresh(matches)?.mismatch ?? 0) : 1;
    const faults: Fault[] = [...(fresh(sounds)?.faults ?? []), ...tones[i]!];
    if (fresh(languages)?.language) faults.unshift('otherLanguage');
    if (mismatch >= flaggedFrom) faults.unshift('mismatch');
    return {
      id,
      recordingId,
      start,
      text: texts.get(id)!,
      mismatch,
      faults: reviewed ? [] : faults,
      leftOut: !fits(segment) || isLeftOut(segment, mismatch),
      isHeard: !fits(segment) || !!fresh(sounds),
    };
  });
  return {
    segments: all.length,
    /** Added or changed since the check last listened. */
    unheard: all.filter(({ isHeard }) => !isHeard).length,
    findings: all
      .filter(({ faults }) => faults.length)
      .sort((a, b) => b.mismatch - a.mismatch)
      .map(({ isHeard, ...own }) => ({
        ...own,
        title: getRecording(placeOf(project, own.recordingId).vault, own.recordingId).title,
      })),
  };
}
