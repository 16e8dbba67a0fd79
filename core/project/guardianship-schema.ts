/** Every vault has all of these tables, though some are used only in the open vault, or only in a circle. */
export const guardianship = `
ALTER TABLE recordings ADD not_before TEXT; -- a date
ALTER TABLE recordings ADD season_from TEXT; -- MM-DD
ALTER TABLE recordings ADD season_to TEXT;
ALTER TABLE recordings ADD held TEXT; -- the bar of the name that it is held for

CREATE VIEW shown_recordings AS SELECT rowid AS n, * FROM recordings WHERE held IS NULL;
CREATE VIEW hearable_recordings AS
  SELECT shown_recordings.* FROM shown_recordings, (SELECT strftime('%m-%d', 'now', 'localtime') AS today)
  WHERE coalesce(not_before <= date('now', 'localtime'), 1) AND coalesce(iif(season_from <= season_to,
    today BETWEEN season_from AND season_to, today >= season_from OR today <= season_to), 1);

-- A circle's model also learns from the open vault, so these may name segments that are not in this database.
CREATE TABLE learned_segments (
  model_id TEXT NOT NULL REFERENCES models ON DELETE CASCADE,
  segment_id TEXT NOT NULL,
  revision_id TEXT NOT NULL,
  held_back INTEGER NOT NULL,
  PRIMARY KEY (model_id, segment_id)
) STRICT;
INSERT INTO learned_segments SELECT * FROM model_segments;
DROP TABLE model_segments;
ALTER TABLE learned_segments RENAME TO model_segments;
CREATE INDEX model_segments_by_segment ON model_segments (segment_id);

-- Files from a browser, until they are imported.
CREATE TABLE uploads (path TEXT PRIMARY KEY, file TEXT NOT NULL, modified REAL NOT NULL) STRICT;

CREATE TABLE members (name TEXT PRIMARY KEY, recipient TEXT NOT NULL, role TEXT NOT NULL) STRICT;

CREATE TABLE moves (id TEXT PRIMARY KEY, plan TEXT NOT NULL, parcel TEXT) STRICT;
CREATE TABLE handovers (id TEXT PRIMARY KEY) STRICT;
CREATE TABLE bars (digest TEXT PRIMARY KEY) STRICT;

-- The open copy, with a passage silenced, of a recording in a circle.
CREATE TABLE stand_ins (recording_id TEXT NOT NULL, copy_id TEXT PRIMARY KEY, links TEXT NOT NULL) STRICT;

-- Speakers renamed in the open vault, for circles to follow. The old name is given by its bar.
CREATE TABLE renames (n INTEGER PRIMARY KEY AUTOINCREMENT, was TEXT NOT NULL, name TEXT NOT NULL) STRICT;

CREATE TABLE notices (speaker TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
CREATE TABLE holds (
  speaker TEXT PRIMARY KEY,
  until TEXT,
  recordings TEXT NOT NULL, -- JSON: the ids of those taken from the open vault
  created TEXT NOT NULL
) STRICT;

CREATE TABLE consents (
  id TEXT PRIMARY KEY, -- ends in + for a bare copy of a refusal that is kept in another vault
  speaker TEXT NOT NULL, -- a name, or its bar
  recording_id TEXT,
  use TEXT NOT NULL,
  given INTEGER NOT NULL,
  form TEXT NOT NULL,
  note TEXT NOT NULL,
  proof TEXT, -- a file
  author TEXT NOT NULL,
  created TEXT NOT NULL
) STRICT;

-- The community's own licence, and its labels.
CREATE TABLE attachments (kind TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL, type TEXT, content BLOB) STRICT;

CREATE TABLE permissions (
  id TEXT PRIMARY KEY,
  recipient TEXT NOT NULL,
  purpose TEXT NOT NULL,
  commercial INTEGER NOT NULL,
  until TEXT,
  author TEXT NOT NULL,
  created TEXT NOT NULL,
  revoked TEXT
) STRICT;

CREATE TABLE log (n INTEGER PRIMARY KEY, entry TEXT NOT NULL, chain TEXT NOT NULL) STRICT;
CREATE TABLE exports (digest TEXT PRIMARY KEY, recording_id TEXT NOT NULL, detail TEXT NOT NULL) STRICT;
CREATE INDEX exports_by_recording ON exports (recording_id);

CREATE TABLE backups (
  id TEXT PRIMARY KEY,
  folder TEXT NOT NULL,
  made TEXT, -- null until it has ended
  handovers INTEGER NOT NULL -- how many there had been
) STRICT;
`;
