/** Apart from the writers, so that the command line can list them without loading any. */
export const formats = ['json', 'eaf', 'textgrid', 'srt', 'vtt', 'flextext', 'csv', 'tsv', 'txt', 'docx'] as const;

export type Format = (typeof formats)[number];
