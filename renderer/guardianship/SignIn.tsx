import { KeyRound, Lock } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useAction, useProject } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { Select, TextField } from '../parts/fields.tsx';
import { lock } from './locking.ts';
import { NewPassphrase, PassphraseField } from './passphrases.tsx';

/** Signs in, or locks. A project with no people and no circles has neither. */
export function LockButton() {
  const { t } = useTranslation();
  const { person, people, lockedCircles } = useProject();
  const [open, setOpen] = useState<'unlock' | 'recover'>();
  const locking = useAction(lock);
  const close = () => setOpen(undefined);
  if (!people.length && !lockedCircles) return null;
  return (
    <>
      {person ? (
        <Button icon={Lock} label={t('lock.lock', { name: person })} onClick={() => locking.mutate()} />
      ) : (
        <Button
          icon={KeyRound}
          label={t('lock.signIn')}
          onClick={() => setOpen(people.length ? 'unlock' : 'recover')}
        />
      )}
      {open === 'unlock' && <UnlockDialog onClose={close} onForgotten={() => setOpen('recover')} />}
      {open === 'recover' && <RecoverDialog onClose={close} />}
    </>
  );
}

function UnlockDialog({ onClose, onForgotten }: { onClose(): void; onForgotten(): void }) {
  const { t } = useTranslation();
  const { people } = useProject();
  const [name, setName] = useState(people[0]!.name);
  const [passphrase, setPassphrase] = useState('');
  return (
    <FormDialog
      title={t('lock.signIn')}
      submit={t('lock.signIn')}
      run={() => ask(api.unlock.$post({ json: { name, passphrase } }))}
      onClose={onClose}
      more={<Button tone="quiet" label={t('lock.forgotten')} onClick={onForgotten} />}
    >
      {people.length > 1 ? (
        <Select
          label={t('lock.who')}
          value={name}
          onChange={setName}
          options={people.map((own) => [own.name, own.name])}
        />
      ) : (
        <p className="lead">
          <bdi>{name}</bdi>
        </p>
      )}
      <PassphraseField label={t('lock.passphrase')} value={passphrase} onChange={setPassphrase} />
    </FormDialog>
  );
}

function RecoverDialog({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  const [recoveryKey, setRecoveryKey] = useState('');
  const [name, setName] = useState('');
  const [passphrase, setPassphrase] = useState('');
  return (
    <FormDialog
      title={t('recovery.use')}
      submit={t('recovery.open')}
      ready={!!passphrase}
      run={() => ask(api.recover.$post({ json: { recoveryKey, name, passphrase } }))}
      onClose={onClose}
    >
      <p>{t('recovery.useText')}</p>
      <TextField label={t('recovery.key')} className="key" value={recoveryKey} onChange={setRecoveryKey} required />
      <TextField label={t('lock.yourName')} value={name} onChange={setName} required maxLength={200} />
      <NewPassphrase onChange={setPassphrase} />
    </FormDialog>
  );
}
