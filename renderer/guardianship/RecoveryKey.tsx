import { Printer } from 'lucide-react';
import { useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useProject } from '../backend/queries.ts';
import { moment } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { TextField } from '../parts/fields.tsx';
import { showTrouble } from '../parts/Toasts.tsx';

/** A new key, and the fields that have it put on paper. It is hidden while it is typed back, so that the paper is used. */
export function useRecoveryKey(circle: string) {
  const { t } = useTranslation();
  const { language } = useProject();
  const [shown, setShown] = useState('');
  const [typed, setTyped] = useState('');
  const [onPaper, setOnPaper] = useState(false);
  useEffect(() => void ask(api['recovery-keys'].$post()).then(({ key }) => setShown(key), showTrouble), []);
  const sheet = (
    <div className="sheet">
      <h1>{`${t('recovery.key')}: ${circle}`}</h1>
      <p>{['Voicekeep', language, moment(new Date())].join(' · ')}</p>
      <p className="key">{shown}</p>
      <p>{t('recovery.text')}</p>
      <p>{t('recovery.how')}</p>
    </div>
  );
  const fields = (
    <section className="card">
      <h3>{t('recovery.key')}</h3>
      {onPaper ? (
        <>
          <TextField label={t('recovery.type')} className="key" value={typed} onChange={setTyped} autoFocus />
          <div className="actions">
            <Button tone="quiet" label={t('recovery.show')} onClick={() => setOnPaper(false)} />
          </div>
        </>
      ) : (
        <>
          <p>{t('recovery.text')}</p>
          <p className="key">{shown}</p>
          <div className="actions">
            <Button icon={Printer} label={t('recovery.print')} onClick={() => window.print()} />
            <Button label={t('recovery.onPaper')} disabled={!shown} onClick={() => setOnPaper(true)} />
          </div>
          {createPortal(sheet, document.body)}
        </>
      )}
    </section>
  );
  return { recovery: { shown, typed }, ready: onPaper && !!typed, fields };
}
