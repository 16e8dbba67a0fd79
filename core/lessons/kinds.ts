/** Apart from their makers, so that the window and the command line can list them without loading any. */
export const lessonKinds = {
  readAlong: ['html', 'epub'],
  booklet: ['pdf', 'docx'],
  worksheets: ['pdf', 'docx'],
  flashcards: ['apkg'],
} as const;
export type LessonKind = keyof typeof lessonKinds;
export type LessonFormat = (typeof lessonKinds)[LessonKind][number];

export const papers = ['a4', 'letter'] as const;
export type Paper = (typeof papers)[number];
