export const teamwork = `
-- A line's picture in lessons. It is null once taken away.
CREATE TABLE pictures (segment_id TEXT PRIMARY KEY REFERENCES segments ON DELETE CASCADE, photo BLOB) STRICT;

-- Rows are only added. The latest for a word and language counts.
CREATE TABLE meanings (
  id TEXT PRIMARY KEY,
  word TEXT NOT NULL, -- in spoken form
  language TEXT NOT NULL,
  text TEXT NOT NULL,
  author TEXT NOT NULL,
  created TEXT NOT NULL
) STRICT;

-- A revision from another laptop that a person has chosen against.
CREATE TABLE passed_over (revision_id TEXT PRIMARY KEY, segment_id TEXT NOT NULL) STRICT;

-- How often each thing that is overwritten, such as a title, had changed at the last exchange. Both are digests.
CREATE TABLE stamps (key TEXT PRIMARY KEY, value TEXT NOT NULL, version INTEGER NOT NULL) STRICT;

-- By the bars that their audio would have.
CREATE TABLE erasures (digest TEXT PRIMARY KEY) STRICT;
CREATE TABLE opened_letters (id TEXT PRIMARY KEY) STRICT;

-- The public key to which another laptop seals its copy of what a bar stands for.
-- A circle has its own for what has moved out of it, since anyone can change the open vault's.
CREATE TABLE letterboxes (bar TEXT PRIMARY KEY, recipient TEXT NOT NULL) STRICT;
`;
