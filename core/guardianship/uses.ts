/** What a speaker is asked about, one by one. */
export const uses = ['learning', 'teaching', 'archive', 'outside'] as const;
export type Use = (typeof uses)[number];

/** Why a copy leaves the project. The team's own working copies need no consent. */
export const purposes = ['working', 'teaching', 'archive', 'outside'] as const;
export type Purpose = (typeof purposes)[number];

export const consentForms = ['spoken', 'written', 'scanned'] as const;

export const mostProofBytes = 20e6;
