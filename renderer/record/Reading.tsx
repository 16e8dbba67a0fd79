/** Reading a text aloud: one line at a time, in one take. */
import { ArrowLeft, ArrowRight, BookOpen, RotateCcw } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { linesIn } from '../../core/text/lines.ts';
import { Button } from '../parts/Button.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { ScriptField } from '../parts/ScriptField.tsx';
import { finishRecording, goToLine, keepLine, useRecorder } from './recorder.ts';

export function ChooseText() {
  const { t } = useTranslation();
  const [text, setText] = useState<string>();
  return (
    <>
      <Button icon={BookOpen} label={t('reading.title')} onClick={() => setText('')} />
      {text !== undefined && (
        <FormDialog
          wide
          title={t('reading.title')}
          submit={t('reading.begin')}
          ready={!!text.trim()}
          run={async () => useRecorder.setState({ script: { lines: linesIn(text), at: 0 } })}
          onClose={() => setText(undefined)}
        >
          <ScriptField value={text} onChange={setText} />
        </FormDialog>
      )}
    </>
  );
}

export function Prompt({ lines, at }: { lines: string[]; at: number }) {
  const { t } = useTranslation();
  return (
    <div className="prompt" aria-live="polite">
      <small>{t('reading.line', { number: at + 1, total: lines.length })}</small>
      <p dir="auto">{lines[at]}</p>
    </div>
  );
}

export function LineButtons({ lines, at }: { lines: string[]; at: number }) {
  const { t } = useTranslation();
  const isLast = at === lines.length - 1;
  function next(): void {
    keepLine();
    if (isLast) void finishRecording();
  }
  return (
    <div className="actions line-buttons">
      <Button icon={ArrowLeft} label={t('reading.back')} disabled={!at} onClick={() => goToLine(at - 1)} />
      <Button
        autoFocus
        tone="primary"
        icon={ArrowRight}
        label={t(isLast ? 'reading.last' : 'reading.next')}
        onClick={next}
      />
      <Button icon={RotateCcw} label={t('reading.again')} onClick={() => goToLine(at)} />
    </div>
  );
}
