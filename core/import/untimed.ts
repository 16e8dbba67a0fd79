import type { ElanTranscript } from '../formats/elan/read.ts';

/** A clip's text is what is said in the whole of it. */
export function asOneSegment({ segments, choice }: ElanTranscript, { duration }: { duration: number }): ElanTranscript {
  const joined = (some: { text: string }[]) => some.map(({ text }) => text).join(' ');
  const byLanguage = Map.groupBy(
    segments.flatMap((own) => own.translations ?? []),
    ({ language }) => language,
  );
  const translations = [...byLanguage].map(([language, own]) => ({ language, text: joined(own) }));
  const whole = segments
    .slice(0, 1)
    .map((first) => ({ ...first, start: 0, end: duration, text: joined(segments), translations }));
  return { segments: whole, choice, estimated: 0 };
}
