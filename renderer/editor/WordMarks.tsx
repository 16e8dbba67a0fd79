import { Fragment } from 'react';
import type { PlacedWord } from '../../core/editing/place-words.ts';
import { mixed } from '../../native-models/languages/lexicon.ts';
import { type Segment, useEditor } from './document.ts';
import { languageAt } from './word-languages.ts';
import { wordsOf } from './words.ts';

/** A copy of the text, to lie under its field, that marks doubts and words from another language. */
export function WordMarks({ segment, text, doubts }: { segment: Segment; text: string; doubts: PlacedWord[] }) {
  const editor = useEditor();
  const usual = languageAt(editor, segment);
  const marks = (text ? wordsOf(segment) : []).flatMap((word) => {
    const language = languageAt(editor, segment, word);
    const borrowing = language === usual ? undefined : language === mixed ? 'mixed' : 'whole';
    const Tag = doubts.includes(word) ? ('mark' as const) : borrowing && ('span' as const);
    return Tag ? { ...word, Tag, borrowing } : [];
  });
  return (
    <div className="written" dir="auto" aria-hidden>
      {marks.map(({ from, to, Tag, borrowing }, i) => (
        <Fragment key={from}>
          {text.slice(marks[i - 1]?.to ?? 0, from)}
          <Tag data-borrowed={borrowing}>{text.slice(from, to)}</Tag>
        </Fragment>
      ))}
      {`${text.slice(marks.at(-1)?.to ?? 0)}\u200b`}
    </div>
  );
}
