import type { Watch } from '../../native-models/progress.ts';
import { isOnHold, refuseBarred } from '../circles/bars.ts';
import type { TierOverride } from '../formats/elan/choose-tiers.ts';
import { originProperty } from '../formats/elan/draft-marks.ts';
import { markHeld } from '../guardianship/held-recordings.ts';
import { explain, failureOf, Problem, Refusal } from '../problem.ts';
import { checksum } from '../project/checksum.ts';
import { recordingsWithVersion } from '../project/elan-versions.ts';
import type { Project } from '../project/project.ts';
import { getRecording, listRecordings, type Recording } from '../project/recordings.ts';
import type { Vault } from '../project/vault.ts';
import { addRecording } from './add-recording.ts';
import { linkedNames, looseStem, namesakesIn } from './find-media.ts';
import { findRecordings } from './find-recordings.ts';
import { type ElanOptions, type ElanOutcome, importElan } from './import-elan.ts';
import { type ElanFile, openElanFile } from './read-annotations.ts';
import { filesFor } from './uploads.ts';

export interface ImportOptions extends ElanOptions, Watch {
  /** Tier choices for single ELAN files, by path. */
  overrides?: Record<string, TierOverride>;
}

export interface Imported {
  /** The ELAN file, or the audio when it came alone. */
  path: string;
  recording: Recording;
  newRecording: boolean;
  elan?: ElanOutcome;
}

/** Imports files and folders, and reports on each recording as it is done. A failure does not stop the rest. */
export async function* importPaths(
  project: Project,
  paths: string[],
  options: ImportOptions = {},
): AsyncGenerator<Imported | { failure: string; isRestricted?: boolean }> {
  const files = filesFor(project.vault);
  const { recordings, failures } = findRecordings(paths, files);
  if (!recordings.length && !failures.length) failures.push(`${paths.join(', ')}: there is no audio or ELAN file here`);
  for (const failure of failures) yield { failure };
  const namesakes = namesakesIn(files);
  // Files without audio come last, so no recording is added after this is made.
  let byStem: ByStem | undefined;
  const recordingOf = (file: ElanFile) => {
    byStem ??= Map.groupBy(listRecordings(project.vault), ({ sourcePath }) => looseStem(sourcePath));
    return findInProject(project.vault, byStem, file);
  };
  for (const [done, { audioPath, eafPath }] of recordings.entries()) {
    options.signal?.throwIfAborted();
    options.onProgress?.({ task: 'Importing', done, total: recordings.length });
    let atHand = eafPath;
    try {
      let file: ElanFile | undefined;
      try {
        file = eafPath === undefined ? undefined : openElanFile(eafPath, files, namesakes);
      } catch (error) {
        if (!audioPath || !(error instanceof Problem)) throw error;
        yield { failure: error.message };
      }
      // Before the audio comes in, since it may hold the same voice or story.
      if (file) refuseBarred(project, file.path, checksum(file.bytes));
      if (
        file?.document.tiers.some(({ participant }) => !project.circle && participant && isOnHold(project, participant))
      ) {
        throw new Refusal(
          'restricted',
          `${file.path}: a speaker in it is on hold, so it can be brought only into a circle`,
        );
      }
      atHand = audioPath;
      const audio = audioPath === undefined ? undefined : await addRecording(project, files, audioPath, options);
      for (const failure of audio?.faults ?? []) yield { failure };
      const newRecording = audio?.added ?? false;
      if (!file) {
        yield { path: audioPath!, recording: audio!.recording, newRecording };
        continue;
      }
      atHand = eafPath;
      const recording = audio?.recording ?? recordingOf(file);
      const elan = importElan(project, recording, file, { ...options, ...options.overrides?.[file.path] });
      if (project.circle) markHeld(project, [recording.id]);
      yield { path: file.path, recording, newRecording, elan };
    } catch (error) {
      options.signal?.throwIfAborted();
      yield { failure: explain(error, atHand), isRestricted: failureOf(error).reason === 'restricted' };
    }
  }
}

type ByStem = Map<string, Recording[]>;

/** The recording of an ELAN file that has come without its audio. */
function findInProject(vault: Vault, byStem: ByStem, { path, bytes, document }: ElanFile): Recording {
  const linked = linkedNames(document.media);
  const stems = new Set((linked.length ? linked : [path]).map(looseStem));
  const named = [...stems].flatMap((stem) => byStem.get(stem) ?? []);
  // Not by ELAN's URN, which a file copied as a template shares with transcripts of other audio.
  const before = recordingsWithVersion(vault, checksum(bytes), document.properties.get(originProperty) ?? null);
  const both = named.filter(({ id }) => before.includes(id));
  if (both.length === 1) return both[0]!;
  if (named.length === 1 && !before.length) return named[0]!;
  if (before.length === 1 && !named.length) return getRecording(vault, before[0]!);
  const audio = linked.length ? `its audio, ${linked[0]},` : 'its audio';
  throw new Problem(`${path}: ${audio} was not found. Put it in the same folder and import again`);
}
