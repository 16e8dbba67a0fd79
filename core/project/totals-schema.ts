/** Whole microseconds, so that adding a segment and taking it away again leaves no trace. */
const microseconds = (row: string) => `round(1e6 * min(${row}.seconds, 1e6))`;
const alike = (row: string) =>
  ['recording_id', 'stage', 'speaker', 'language'].map((name) => `${name} IS ${row}.${name}`).join(' AND ');
const count = (row: string, sign: '+' | '-') =>
  `UPDATE totals SET segments = segments ${sign} 1, flags = flags ${sign} ${row}.flagged,
    microseconds = microseconds ${sign} ${microseconds(row)} WHERE ${alike(row)}`;

export const totals = `
-- The summaries, added up. Triggers keep it, so a summary is deleted and inserted, and never updated or replaced.
CREATE TABLE totals (
  recording_id TEXT NOT NULL,
  stage TEXT NOT NULL,
  speaker TEXT,
  language TEXT,
  segments INTEGER NOT NULL,
  flags INTEGER NOT NULL,
  microseconds REAL NOT NULL,
  seconds REAL AS (microseconds / 1e6)
) STRICT;
INSERT INTO totals SELECT recording_id, stage, speaker, language, count(*), sum(flagged), sum(${microseconds('summaries')})
  FROM summaries GROUP BY recording_id, stage, speaker, language;
CREATE INDEX totals_by_recording ON totals (recording_id, stage, speaker, language);

CREATE TRIGGER add_to_totals AFTER INSERT ON summaries BEGIN
  INSERT INTO totals SELECT new.recording_id, new.stage, new.speaker, new.language, 0, 0, 0
    WHERE NOT EXISTS (SELECT 1 FROM totals WHERE ${alike('new')});
  ${count('new', '+')};
END;
CREATE TRIGGER take_from_totals AFTER DELETE ON summaries BEGIN
  ${count('old', '-')};
  DELETE FROM totals WHERE ${alike('old')} AND NOT segments;
END;

CREATE INDEX elan_versions_by_checksum ON elan_versions (sha256);
CREATE INDEX elan_versions_by_origin ON elan_versions (origin);
`;
