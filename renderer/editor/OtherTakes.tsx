import { useTranslation } from 'react-i18next';
import { ClipButton } from '../parts/ClipButton.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { Takes, useLookUp } from '../teaching/Takes.tsx';
import { useDocument, useEditor } from './document.ts';
import { wordsIn } from './word-languages.ts';
import { wordsOf } from './words.ts';

/** Of the word at the caret, and of the other ways that it may have been said. */
export function OtherTakes({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  const { document, circle } = useEditor();
  const { caret } = useDocument((state) => state);
  const segment = document.selected!;
  const word = wordsIn(segment, caret)[0] ?? wordsOf(segment)[0];
  const text = segment.text.slice(word?.from, word?.to);
  const { data, error } = useLookUp([text, ...(word?.heard?.alternatives ?? [])], circle, true);
  const others = data?.clips.filter(({ id }) => id !== segment.id);
  return (
    <Dialog wide title={t('editor.takes')} onClose={onClose}>
      <div className="take">
        {word && <ClipButton recordingId={document.id} start={word.start} end={word.end} />}
        <div>
          <bdi className="written">{text}</bdi>
          <small>{t('editor.thisTake')}</small>
        </div>
      </div>
      <Trouble error={error} />
      {others?.length === 0 && <p>{t('editor.noTakes')}</p>}
      {data && <Takes clips={others!} examples={data.examples.filter(({ id }) => id !== segment.id)} />}
    </Dialog>
  );
}
