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
import { findVoices } from '../voices/find.ts';
import type { VoiceSample } from '../voices/sample.ts';
import type { OpenModel } from './open-model.ts';
import { respellerFor } from './respell.ts';
import { draftSegments, type Transcriber } from './transcribe.ts';

export interface Drafter {
  transcriber: Transcriber;
  /** Credited in the history. Segments that it has already drafted are passed over, so a stopped job goes on. */
  author: string;
  /** Whether a segment marked with this language is for it to draft. */
  knows(language: string | null): boolean;
  /** A community model, which decides each draft's language anew unless a person has, and tells voices apart. */
  model?: OpenModel;
  /** The spelling that it writes, where that is known. */
  spelling?: string;
}

export interface DraftOptions extends Watch {
  /** Also look for speech outside the segments that there are. */
  search: boolean;
  onWritten?(): void;
}

/** Credited with the drafts that come from a written text, which a model must not write over. */
export const readingAuthor = 'Voicekeep (reading)';

/** A model's draft, or an empty segment that nobody has emptied. */
export const untouched = `NOT deleted AND NOT EXISTS
  (SELECT 1 FROM revisions WHERE segment_id = current_segments.id AND author = '${readingAuthor}') AND (draft OR (text = '' AND NOT EXISTS
  (SELECT 1 FROM revisions WHERE segment_id = current_segments.id AND text != '')))`;

/** The last change of language was made by a community model, which is credited by its number. Null if there was none. */
const isGuessed = `(SELECT own.author GLOB 'Voicekeep ([0-9]*)' FROM revisions own
  LEFT JOIN revisions parent ON parent.id = own.parent_id
  WHERE own.segment_id = current_segments.id AND own.language IS NOT parent.language ORDER BY own.rowid DESC LIMIT 1)`;

type Given = Revision & { marked: string | null };

export async function draftRecording(project: Project, id: string, drafter: Drafter, options: DraftOptions) {
  const { vault } = project;
  const [entry] = library(vault, id);
  if (!entry || entry.binned) return;
  const respell = respellerFor(project, entry, drafter.spelling);
  using source = openRecording(vault, id);
  function languageOf({ language, guessed }: Revision & { guessed: number | null }): string | null {
    if (!drafter.model || guessed === null) return language;
    return guessed ? null : (language ?? 'und');
  }
  const spans = vault.db
    .prepare(
      `SELECT id, ${revisionColumns}, ${isGuessed} AS guessed FROM current_segments
       WHERE recording_id = ? AND author != ? AND ${untouched}`,
    )
    .all(id, drafter.author)
    .map(fromRow<{ guessed: number | null }>)
    .map((own): Given => ({ ...own, marked: own.language, language: languageOf(own) }))
    .filter((segment) => drafter.knows(segment.language) && length(segment) > 0);
  const isUntouched = vault.db.prepare(`SELECT 1 FROM current_segments WHERE id = ? AND ${untouched}`);
  const rivals = vault.db.prepare<[string, number, number], Revision>(
    'SELECT start, start + seconds AS end FROM summaries WHERE recording_id = ? AND start < ? AND start + seconds > ?',
  );
  const read = segmentReader(vault);
  const speaker = entry.speakers.length === 1 ? entry.speakers[0]! : null;

  /** Looks again at what is there, since a person may have been at work while the model listened. */
  function revisionFor(segment: Segment, span: Given | undefined): Revision | undefined {
    const draft = { text: segment.text, language: canonicalTag(segment.language), draft: true };
    if (!span) {
      if (rivals.all(id, segment.end, segment.start).some((rival) => overlap(rival, segment) > 0.01)) return undefined;
      return { ...contentOf(segment), ...unmarked, ...draft, speaker, id: randomUUID() };
    }
    const now = read(span.id)!;
    const unmoved = now.start === span.start && now.end === span.end && now.language === span.marked;
    return unmoved && isUntouched.get(span.id) ? { ...now, ...draft } : undefined;
  }

  const write = vault.db.transaction((segment: Segment, span: Given | undefined) => {
    const revision = revisionFor(segment, span);
    if (!revision) return undefined;
    appendRevisions(project, id, [revision], drafter.author);
    const words = segment.words.map(({ language, ...word }) =>
      language && language !== segment.language ? { ...word, language } : word,
    );
    storeWords(vault, id, revision.id, segment.text, words);
    return revision.id;
  });
  const heard = new Map<string, VoiceSample>();
  // Deleted segments are avoided too: a draft that a person threw away must not come back.
  const passes = [spans.length > 0 && { spans }, options.search && { avoid: readSegments(vault, id) }];
  for (const pass of passes.filter((own) => own !== false)) {
    for await (const { segment, span, voice } of draftSegments<Given>(drafter.transcriber, source, {
      ...options,
      ...pass,
    })) {
      const written = write.immediate(respell(segment), span);
      // Whom a person has put a segment down to needs no finding.
      if (written && voice && !span?.speaker) heard.set(written, voice);
      options.onWritten?.();
    }
  }
  if (!drafter.model) return;
  await findVoices(vault, id, drafter.model, { heard });
  options.onWritten?.();
}
