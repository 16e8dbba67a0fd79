import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { shortestPassphrase } from '../../core/circles/roles.ts';
import { api, ask } from '../backend/client.ts';
import { FormDialog } from '../parts/FormDialog.tsx';
import { TextField } from '../parts/fields.tsx';
import { showToast } from '../parts/Toasts.tsx';

export function PassphraseField(props: { label: string; hint?: string; value: string; onChange(value: string): void }) {
  // On a shared laptop, the browser must not fill it in.
  return <TextField type="password" autoComplete="new-password" required maxLength={1000} {...props} />;
}

/** Gives the passphrase once it has been typed twice alike, and until then nothing. */
export function NewPassphrase({ onChange }: { onChange(passphrase: string): void }) {
  const { t } = useTranslation();
  const [[first, again], setTyped] = useState(['', '']);
  const type = (...both: [string, string]) => {
    setTyped(both);
    onChange(both[0] === both[1] ? both[0] : '');
  };
  return (
    <div className="pair">
      <PassphraseField
        label={t('lock.newPassphrase')}
        hint={t('lock.hint', { number: shortestPassphrase })}
        value={first}
        onChange={(text) => type(text, again)}
      />
      <PassphraseField
        label={t('lock.again')}
        hint={again && again !== first ? t('lock.differs') : undefined}
        value={again}
        onChange={(text) => type(first, text)}
      />
    </div>
  );
}

export function ChangePassphraseDialog({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  const [old, setOld] = useState('');
  const [next, setNext] = useState('');
  const run = () => ask(api.passphrase.$put({ json: { old, next } })).then(() => showToast(t('jobs.done')));
  return (
    <FormDialog title={t('lock.change')} ready={!!next} run={run} onClose={onClose}>
      <PassphraseField label={t('lock.passphrase')} value={old} onChange={setOld} />
      <NewPassphrase onChange={setNext} />
    </FormDialog>
  );
}
