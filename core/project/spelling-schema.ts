export const spelling = `
ALTER TABLE recordings ADD spelling TEXT NOT NULL DEFAULT ''; -- empty for the main one
`;
