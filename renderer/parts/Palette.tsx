import { useEffect, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { useProject, useVocabulary } from '../backend/queries.ts';
import { isMac } from '../desktop.ts';

type Field = HTMLInputElement | HTMLTextAreaElement;

let lastField: Field | undefined;
document.addEventListener('focusin', ({ target }) => {
  if (target instanceof HTMLElement && target.matches('textarea, input:not([type])')) lastField = target as Field;
});

/** As if typed, in place of the given range or else the selection. */
export function typeInto(
  field: Field,
  text: string,
  from = field.selectionStart ?? 0,
  to = field.selectionEnd ?? 0,
): void {
  field.focus();
  field.setRangeText(text, from, to, 'end');
  field.dispatchEvent(new Event('input', { bubbles: true }));
}

const type = (letter: string, capital: boolean) =>
  lastField?.isConnected && typeInto(lastField, capital ? letter.toUpperCase() : letter);

/** Option with a digit types a sign on a Mac, and Control with Alt is AltGr elsewhere. */
const isLetterKey = ({ altKey, ctrlKey, metaKey }: KeyboardEvent) =>
  !metaKey && (isMac ? ctrlKey && !altKey : altKey && !ctrlKey);

/** The language's special letters: those set for the project, or else those found in its text. */
export function Palette() {
  const { t } = useTranslation();
  const chosen = useProject().letters;
  const found = useVocabulary()?.letters;
  const letters = useMemo(
    () => (chosen.trim() ? [...new Set(chosen.trim().split(/\s+/))] : (found ?? [])),
    [chosen, found],
  );
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const digit = /^Digit(\d)$/.exec(event.code)?.[1];
      const letter = digit && letters[(Number(digit) + 9) % 10];
      if (!letter || !isLetterKey(event) || event.defaultPrevented) return;
      event.preventDefault();
      type(letter, event.shiftKey);
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, [letters]);
  if (!letters.length) return null;
  return (
    <fieldset className="palette" aria-label={t('letters.title')}>
      {letters.map((letter, i) => (
        <button
          key={letter}
          type="button"
          title={i < 10 ? `${t(isMac ? 'key.ctrl' : 'key.alt')}+${(i + 1) % 10}` : undefined}
          data-key={i < 10 ? (i + 1) % 10 : undefined}
          onMouseDown={(event) => event.preventDefault()}
          onClick={(event) => type(letter, event.shiftKey)}
        >
          {letter.replace(/^\p{M}/u, '◌$&')}
        </button>
      ))}
    </fieldset>
  );
}
