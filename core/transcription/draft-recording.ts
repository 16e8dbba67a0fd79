/** Writes drafts into a project's recording, as they come. It never writes over a person's text. */
import { randomUUID } from 'node:crypto';
import type { Watch } from '../../native-models/progress.ts';
import { storeWords } from '../editing/heard-words.ts';
import { canonicalTag } from '../formats/language.ts';
import { length, overlap } from '../formats/spans.ts';
import { library } from '../library/library.ts';
import type { Project } from '../project/project.ts';
import { openRecording } from '../project/recordings.ts';
import {
  appendRevisions,
  contentOf,
  fromRow,
  type Revision,
  readSegments,
  revisionColumns,
  segmentReader,
  unmarked,
} from '../project/segments.ts';
import type { Segment } from '../transcript.ts';
import { draftSegments, type Transcriber } from './transcribe.ts';

export interface Drafter {
  transcriber: Transcriber;
  /** Credited in the history. Segments that it has already drafted are passed over, so a stopped job goes on. */
  author: string;
  /** Whether a segment marked with this language is for it to draft. */
  knows(language: string | null): boolean;
}

export interface DraftOptions extends Watch {
  /** Also look for speech outside the segments that there are. */
  search: boolean;
  onWritten?(): void;
}

/** A draft, or an empty segment that nobody has emptied. */
const untouched = `NOT deleted AND (draft OR (text = '' AND NOT EXISTS
  (SELECT 1 FROM revisions WHERE segment_id = current_segments.id AND text != '')))`;

export async function draftRecording(project: Project, id: string, drafter: Drafter, options: DraftOptions) {
  const { vault } = project;
  const [entry] = library(vault, id);
  if (!entry || entry.binned) return;
  using source = openRecording(vault, id);
  const spans = vault.db
    .prepare(
      `SELECT id, ${revisionColumns} FROM current_segments WHERE recording_id = ? AND author != ? AND ${untouched}`,
    )
    .all(id, drafter.author)
    .map(fromRow)
    .filter((segment) => drafter.knows(segment.language) && length(segment) > 0);
  const isUntouched = vault.db.prepare(`SELECT 1 FROM current_segments WHERE id = ? AND ${untouched}`);
  const rivals = vault.db.prepare<[string, number, number], Revision>(
    'SELECT start, start + seconds AS end FROM summaries WHERE recording_id = ? AND start < ? AND start + seconds > ?',
  );
  const read = segmentReader(vault);
  const speaker = entry.speakers.length === 1 ? entry.speakers[0]! : null;

  /** Looks again at what is there, since a person may have been at work while the model listened. */
  function revisionFor(segment: Segment, span: Revision | undefined): Revision | undefined {
    const draft = { text: segment.text, language: canonicalTag(segment.language), draft: true };
    if (!span) {
      if (rivals.all(id, segment.end, segment.start).some((rival) => overlap(rival, segment) > 0.01)) return undefined;
      return { ...contentOf(segment), ...unmarked, ...draft, speaker, id: randomUUID() };
    }
    const now = read(span.id)!;
    const unmoved = now.start === span.start && now.end === span.end && now.language === span.language;
    return unmoved && isUntouched.get(span.id) ? { ...now, ...draft } : undefined;
  }

  const write = vault.db.transaction((segment: Segment, span: Revision | undefined) => {
    const revision = revisionFor(segment, span);
    if (!revision) return;
    appendRevisions(project, id, [revision], drafter.author);
    storeWords(vault, id, revision.id, segment.text, segment.words);
  });
  // Deleted segments are avoided too: a draft that a person threw away must not come back.
  const passes = [spans.length > 0 && { spans }, options.search && { avoid: readSegments(vault, id) }];
  for (const pass of passes.filter((own) => own !== false)) {
    for await (const { segment, span } of draftSegments<Revision>(drafter.transcriber, source, {
      ...options,
      ...pass,
    })) {
      write.immediate(segment, span);
      options.onWritten?.();
    }
  }
}
