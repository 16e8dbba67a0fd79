import { type ChangeEvent, type KeyboardEvent, useEffect, useId, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useKnownWords } from '../backend/queries.ts';
import { clock } from '../language/format.ts';
import { plainTyping } from '../parts/fields.tsx';
import { typeInto } from '../parts/Palette.tsx';
import { playWord, shownText, written } from './commands.ts';
import { type Segment, useDocument, useEditor } from './document.ts';
import { alternatives, completions } from './suggestions.ts';
import { WordMarks } from './WordMarks.tsx';
import { doubtsOf, wordAt } from './words.ts';

/** Words offered in place of the text between `from` and `to`. */
interface Offer {
  from: number;
  to: number;
  words: string[];
  /** The one moved to with the arrow keys. */
  active?: number;
  /** Nobody asked for them and the word may be right as it is, so Tab moves on and takes none of these. */
  optional?: boolean;
}

/** A plain text area, so that input methods and right-to-left text work, over a copy of the text that marks doubts. */
export function WordsField({ segment, selected }: { segment: Segment; selected: boolean }) {
  const { t } = useTranslation();
  const editor = useEditor();
  const knownWords = useKnownWords();
  const focus = useDocument((state) => (selected ? state.focus : undefined));
  const wasDraft = useDocument((state) => selected && state.wasDraft);
  const field = useRef<HTMLTextAreaElement>(null);
  const [offer, setOffer] = useState<Offer>();
  const listId = useId();
  const text = shownText(editor, segment);
  const doubts = !editor.hideDrafts && (segment.draft || wasDraft) ? doubtsOf(segment) : [];
  const propose = (from: number, to: number, words: string[], optional = false) =>
    setOffer(words.length ? { from, to, words, optional } : undefined);

  function offerAlternatives(caret: number, optional = false): void {
    const word = wordAt(segment, caret);
    if (!word || !doubts.includes(word)) setOffer(undefined);
    else
      propose(
        word.from,
        word.to,
        alternatives(text.slice(word.from, word.to), word.heard?.alternatives, knownWords()),
        optional,
      );
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new request may move the caret
  useEffect(() => {
    if (!focus) return;
    field.current!.focus({ preventScroll: true });
    field.current!.setSelectionRange(...(focus.range ?? [0, 0]));
    if (focus.alternatives) offerAlternatives(focus.range![0]);
    else setOffer(undefined);
  }, [focus]);

  function onChange({ target: { value, selectionEnd }, nativeEvent }: ChangeEvent<HTMLTextAreaElement>): void {
    editor.document.change([written(segment.id, value.replace(/[\r\n]/g, ' '))], `${segment.id} text`);
    const typed = /[^\s(“"«¿¡]*$/.exec(value.slice(Math.max(0, selectionEnd - 60), selectionEnd))![0];
    const atWordEnd = !/[\p{L}\p{M}]/u.test(value[selectionEnd] ?? '') && !(nativeEvent as InputEvent).isComposing;
    const others = editor.document.state.segments.filter(({ id }) => id !== segment.id);
    const { words, isWord } = completions(atWordEnd ? typed : '', knownWords(), others);
    propose(selectionEnd - typed.length, selectionEnd, words, isWord);
  }

  const chosen = offer?.active ?? (offer?.optional ? undefined : 0);
  function accept(word: string): void {
    typeInto(field.current!, word, offer!.from, offer!.to);
    setOffer(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (!offer || event.nativeEvent.isComposing || altKey || ctrlKey || metaKey || shiftKey) return;
    const { words, active } = offer;
    if (key === 'ArrowDown') setOffer({ ...offer, active: ((active ?? -1) + 1) % words.length });
    else if (key === 'ArrowUp') setOffer({ ...offer, active: (active || words.length) - 1 });
    else if ((key === 'Tab' && chosen !== undefined) || (key === 'Enter' && active !== undefined))
      accept(words[chosen!]!);
    else if (key === 'Escape') setOffer(undefined);
    else {
      if (/^(Arrow|Home|End|Enter)/.test(key)) setOffer(undefined);
      return;
    }
    event.preventDefault();
  }

  return (
    <div className="words">
      <WordMarks segment={segment} text={text} doubts={doubts} />
      <textarea
        ref={field}
        {...plainTyping}
        className="written"
        rows={1}
        maxLength={100_000}
        value={text}
        placeholder={selected ? t('editor.type') : undefined}
        aria-label={t('editor.textAt', { time: clock(segment.start) })}
        aria-autocomplete="list"
        aria-controls={offer && listId}
        aria-activedescendant={offer?.active === undefined ? undefined : `${listId}${offer.active}`}
        onChange={onChange}
        onKeyDown={onKeyDown}
        onSelect={({ currentTarget }) =>
          editor.document.store.setState({ caret: [currentTarget.selectionStart, currentTarget.selectionEnd] })
        }
        onBlur={() => setOffer(undefined)}
        onClick={({ currentTarget: { selectionStart, selectionEnd } }) => {
          if (selectionStart !== selectionEnd) return;
          playWord(editor, segment, selectionStart);
          offerAlternatives(selectionStart, true);
        }}
      />
      {offer && (
        <div id={listId} className="offer" role="listbox" aria-label={t('editor.suggestions')}>
          {offer.words.map((word, i) => (
            <div
              key={word}
              id={`${listId}${i}`}
              role="option"
              tabIndex={-1}
              aria-selected={i === chosen}
              onMouseDown={(event) => {
                event.preventDefault();
                accept(word);
              }}
            >
              <bdi>{word}</bdi>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
