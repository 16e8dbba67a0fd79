/** Kept in `user_version`. Raise it with any change that an older Voicekeep would misread. */
export const formatVersion = 1;

/** Ids are UUIDs, dates ISO 8601 in UTC, and times seconds from the start of the audio. */
export const schema = `
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE recordings (
  id TEXT PRIMARY KEY,
  title TEXT NOT NULL,
  sha256 TEXT UNIQUE NOT NULL,
  file TEXT NOT NULL,
  source_path TEXT NOT NULL,
  duration REAL NOT NULL,
  imported TEXT NOT NULL
) STRICT;

CREATE TABLE segments (
  id TEXT PRIMARY KEY,
  recording_id TEXT NOT NULL REFERENCES recordings,
  revision_id TEXT NOT NULL REFERENCES revisions DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX segments_by_recording ON segments (recording_id);
CREATE INDEX segments_by_revision ON segments (revision_id);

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
  deleted INTEGER NOT NULL
) STRICT;
CREATE INDEX revisions_by_segment ON revisions (segment_id);

CREATE VIEW current_segments AS
  SELECT segments.id, recording_id, revision_id, start, end, speaker, language, text, translations, draft, deleted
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
`;
