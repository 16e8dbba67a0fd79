/** Aligns a text to a recording of the project, and keeps the result. It never writes over a person's text. */
import { randomUUID } from 'node:crypto';
import { storeWords } from '../editing/heard-words.ts';
import { indexSpans, length, overlap } from '../formats/spans.ts';
import { requireModel } from '../learning/models.ts';
import { setDetails } from '../library/details.ts';
import { library } from '../library/library.ts';
import type { Project } from '../project/project.ts';
import { getRecording, openRecording } from '../project/recordings.ts';
import { appendRevisions, contentOf, readSegments, unmarked } from '../project/segments.ts';
import { column } from '../project/vault.ts';
import { readingAuthor, untouched } from '../transcription/draft-recording.ts';
import { openCurrentModel } from '../transcription/open-model.ts';
import { respellerFor } from '../transcription/respell.ts';
import { hearFrames, keepFrames, keptFrames } from './hear.ts';
import { type Reading, type ReadingOptions, readingOf } from './reading.ts';

export async function alignRecording(
  project: Project,
  id: string,
  options: ReadingOptions & { author: string },
): Promise<Reading> {
  const { vault } = project;
  const [recording, { sha256 }] = [getRecording(vault, id), requireModel(project)];
  await using model = await openCurrentModel(project, options);
  using source = openRecording(vault, id);
  const frames = keptFrames(vault, recording, sha256) ?? (await hearFrames(model, source, options));
  keepFrames(vault, recording, sha256, frames);
  const entry = library(vault, id)[0]!;
  const reading = readingOf(project, frames, model, { ...options, spelling: options.spelling ?? entry.spelling });

  const keep = vault.db.transaction(() => {
    if (!entry.corrected && !entry.reviewed) setDetails(vault, id, { spelling: reading.spelling });
    const respell = respellerFor(project, library(vault, id)[0]!, reading.spelling);
    const spare = new Set(column(vault, `SELECT id FROM current_segments WHERE recording_id = ? AND ${untouched}`, id));
    const overlapping = indexSpans(readSegments(vault, id).filter(({ deleted }) => !deleted));
    const speaker = entry.speakers.length === 1 ? entry.speakers[0]! : null;
    let taken = 0;
    for (const { comment, ...read } of reading.segments) {
      const segment = respell(read);
      const rivals = overlapping(segment).filter((own) => overlap(own, segment) > Math.min(0.2, length(segment) / 2));
      const isSpare = (own: (typeof rivals)[number]) => spare.has(own.id) && !own.translations.length && !own.comment;
      if (!rivals.every(isSpare)) {
        taken++;
        continue;
      }
      const revision = {
        ...contentOf(segment),
        ...unmarked,
        id: randomUUID(),
        speaker: rivals[0]?.speaker ?? speaker,
        comment,
        flagged: !!comment,
      };
      const gone = rivals.map((own) => ({ ...own, deleted: true }));
      appendRevisions(project, id, [...gone, revision], segment.draft ? readingAuthor : options.author);
      storeWords(
        vault,
        id,
        revision.id,
        segment.text,
        segment.words.map(({ language, ...word }) => word),
      );
    }
    if (taken) reading.findings.unshift(`Lines left out, because the recording already has text there: ${taken}`);
  });
  keep.immediate();
  return reading;
}
