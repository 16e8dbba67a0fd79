import { guardianship } from './guardianship-schema.ts';
import { spelling } from './spelling-schema.ts';
import { teamwork } from './teamwork-schema.ts';
import { texts } from './texts-schema.ts';
import { totals } from './totals-schema.ts';
import { voices } from './voices-schema.ts';

/** Ids are UUIDs, dates ISO 8601 in UTC, and times seconds from the start of the audio. */
const content = `
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE recordings (
  id TEXT PRIMARY KEY,
  title TEXT NOT NULL,
  sha256 TEXT UNIQUE NOT NULL,
  file TEXT NOT NULL,
  source_path TEXT NOT NULL,
  duration REAL NOT NULL,
  imported TEXT NOT NULL,
  speakers TEXT NOT NULL DEFAULT '[]', -- JSON: names
  date TEXT NOT NULL DEFAULT '',
  place TEXT NOT NULL DEFAULT '',
  dialect TEXT NOT NULL DEFAULT '',
  genre TEXT NOT NULL DEFAULT '',
  notes TEXT NOT NULL DEFAULT '',
  teaches INTEGER NOT NULL DEFAULT 1,
  binned TEXT -- when it was put in the bin
) STRICT;

CREATE TABLE speakers (name TEXT PRIMARY KEY, photo BLOB) STRICT;

-- A recording in progress, whose samples are in takes/ID.wav.
CREATE TABLE takes (
  id TEXT PRIMARY KEY,
  channels INTEGER NOT NULL,
  details TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE segments (
  id TEXT PRIMARY KEY,
  recording_id TEXT NOT NULL REFERENCES recordings,
  revision_id TEXT NOT NULL REFERENCES revisions DEFERRABLE INITIALLY DEFERRED,
  changed INTEGER NOT NULL -- counts up within a recording, so that a window can ask what is new
) STRICT;
CREATE INDEX segments_by_recording ON segments (recording_id, changed);
CREATE INDEX segments_by_revision ON segments (revision_id);

-- What the library and search need of each segment that is not deleted. It follows from the current revision.
CREATE TABLE summaries (
  recording_id TEXT NOT NULL,
  segment_id TEXT NOT NULL,
  start REAL NOT NULL,
  seconds REAL NOT NULL,
  stage TEXT NOT NULL, -- empty, draft, corrected or reviewed
  flagged INTEGER NOT NULL,
  speaker TEXT,
  language TEXT,
  exact TEXT NOT NULL, -- the text and translations, folded with diacritics
  loose TEXT NOT NULL, -- and without
  PRIMARY KEY (recording_id, segment_id)
) STRICT, WITHOUT ROWID;

-- The words that a model last placed in a segment, and the text that it placed them for.
CREATE TABLE heard_words (
  segment_id TEXT PRIMARY KEY REFERENCES segments ON DELETE CASCADE,
  text TEXT NOT NULL,
  words TEXT NOT NULL -- JSON: [{start, end, text, confidence, alternatives}]
) STRICT;

-- One step of undo. The edits of a replacement across recordings share a batch.
CREATE TABLE edits (
  id TEXT PRIMARY KEY,
  recording_id TEXT NOT NULL REFERENCES recordings ON DELETE CASCADE,
  batch TEXT,
  state TEXT NOT NULL, -- done, undone, or dropped once it can no longer be redone
  revisions TEXT NOT NULL -- JSON: ids
) STRICT;
CREATE INDEX edits_by_recording ON edits (recording_id, state);

CREATE TABLE revisions (
  id TEXT PRIMARY KEY,
  segment_id TEXT NOT NULL REFERENCES segments,
  parent_id TEXT REFERENCES revisions,
  author TEXT NOT NULL,
  device TEXT NOT NULL,
  created TEXT NOT NULL,
  start REAL NOT NULL,
  end REAL NOT NULL,
  speaker TEXT,
  language TEXT,
  text TEXT NOT NULL,
  translations TEXT NOT NULL, -- JSON: [{language, text}]
  draft INTEGER NOT NULL,
  deleted INTEGER NOT NULL,
  reviewed INTEGER NOT NULL,
  flagged INTEGER NOT NULL,
  comment TEXT NOT NULL
) STRICT;
CREATE INDEX revisions_by_segment ON revisions (segment_id);
CREATE INDEX revisions_by_parent ON revisions (parent_id);

CREATE VIEW current_segments AS
  SELECT segments.id, recording_id, revision_id, changed, author, start, end, speaker, language, text, translations,
    draft, deleted, reviewed, flagged, comment
  FROM segments JOIN revisions ON revisions.id = revision_id;

-- Each ELAN file that came in or went out, as the base against which an edited copy is compared.
CREATE TABLE elan_versions (
  id TEXT PRIMARY KEY,
  recording_id TEXT NOT NULL REFERENCES recordings,
  created TEXT NOT NULL,
  path TEXT NOT NULL,
  origin TEXT, -- the header property that names a file through its edits
  sha256 TEXT, -- this, file and saved are null for an export
  file TEXT,
  saved REAL, -- the file's modification time, in milliseconds since 1970
  tiers TEXT NOT NULL, -- JSON: the tier override in force
  annotations TEXT NOT NULL -- JSON: what each annotation held, with its tier, its id and its segment's id
) STRICT;
CREATE INDEX elan_versions_by_recording ON elan_versions (recording_id);

CREATE TABLE models (
  id TEXT PRIMARY KEY,
  version INTEGER UNIQUE NOT NULL,
  created TEXT NOT NULL,
  file TEXT NOT NULL,
  summary TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE model_segments (
  model_id TEXT NOT NULL REFERENCES models ON DELETE CASCADE,
  segment_id TEXT NOT NULL REFERENCES segments,
  revision_id TEXT NOT NULL REFERENCES revisions,
  held_back INTEGER NOT NULL,
  PRIMARY KEY (model_id, segment_id)
) STRICT;
CREATE INDEX model_segments_by_segment ON model_segments (segment_id);
CREATE INDEX model_segments_by_revision ON model_segments (revision_id);

CREATE TABLE jobs (
  id TEXT PRIMARY KEY,
  task TEXT NOT NULL, -- JSON
  crashes INTEGER NOT NULL DEFAULT 0,
  outcome TEXT -- JSON; null until it ends
) STRICT;
`;

const heldWriting = "ALTER TABLE holds ADD writing TEXT NOT NULL DEFAULT '[]'; -- JSON: [{kind, from, text}]";

/** Each makes the next format version, which is kept in `user_version`. Add one for any change; never edit one. */
export const migrations = [content, guardianship, voices, texts, spelling, teamwork, totals + heldWriting];
