export const voices = `
ALTER TABLE revisions ADD word_tags TEXT NOT NULL DEFAULT '[]'; -- JSON: [[word, language]]
DROP VIEW current_segments;
CREATE VIEW current_segments AS
  SELECT segments.id, recording_id, revision_id, changed, author, start, end, speaker, language, text, translations,
    draft, deleted, reviewed, flagged, comment, word_tags
  FROM segments JOIN revisions ON revisions.id = revision_id;

CREATE TABLE voices (
  recording_id TEXT NOT NULL REFERENCES recordings ON DELETE CASCADE,
  number INTEGER NOT NULL,
  base TEXT NOT NULL, -- the id of the base that the print was made with
  frames INTEGER NOT NULL,
  print BLOB NOT NULL, -- float32
  PRIMARY KEY (recording_id, number)
) STRICT;

CREATE TABLE heard_voices (
  segment_id TEXT PRIMARY KEY REFERENCES segments ON DELETE CASCADE,
  voice INTEGER NOT NULL
) STRICT;
`;
