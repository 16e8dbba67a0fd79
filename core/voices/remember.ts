import { pooled, printOf } from '../../native-models/speakers/prints.ts';
import { toFloats } from '../../native-models/training/stored-features.ts';
import { type HeardSegment, partsOf } from '../learning/features.ts';
import { type Project, placeOf } from '../project/project.ts';
import { addVoice, forgetVoices, giveVoice, segmentsWithVoice, voicesOfRecording } from './stored.ts';

/** Of a speaker in a recording. */
const mostParts = 40;

/** Keeps a print of each speaker that transcripts name, so that they are recognised in later recordings. */
export function rememberSpeakers(project: Project, base: string, segments: HeardSegment[]): void {
  const { vault } = project;
  const remember = vault.db.transaction(() => {
    for (const [id, own] of Map.groupBy(segments, ({ recordingId }) => recordingId)) {
      if (placeOf(project, id) !== project) continue;
      forgetVoices(vault, id, base);
      const [done, known] = [segmentsWithVoice(vault, id), voicesOfRecording(vault, id).map(({ speaker }) => speaker)];
      const waiting = own.filter(({ id: segment, speaker }) => !done.has(segment) && !known.includes(speaker));
      for (const [speaker, theirs] of Map.groupBy(waiting, (segment) => segment.speaker)) {
        if (speaker === null) continue;
        const parts = partsOf(theirs).slice(0, mostParts);
        const print = pooled(parts.map((part) => printOf(toFloats(part.features()))));
        giveVoice(
          vault,
          id,
          theirs.map((segment) => segment.id),
          addVoice(vault, id, base, print),
        );
      }
    }
  });
  remember.immediate();
}
