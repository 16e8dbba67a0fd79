export const texts = `
CREATE TABLE texts (
  name TEXT PRIMARY KEY, -- a file's, or empty for the words that people typed
  words INTEGER NOT NULL,
  sentences TEXT NOT NULL -- in spoken form, one on each line
) STRICT;
`;
