import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Role, roles } from '../../core/circles/roles.ts';
import { api, ask } from '../backend/client.ts';
import { useProject } from '../backend/queries.ts';
import { FormDialog } from '../parts/FormDialog.tsx';
import { Check, Choice, TextField } from '../parts/fields.tsx';
import { NewPassphrase, PassphraseField } from './passphrases.tsx';
import { useRecoveryKey } from './RecoveryKey.tsx';

type Closing = { onClose(): void };
type Circle = { id: string; name: string };
const circleApi = api.circles[':id'];

export function NewCircleDialog({ onClose }: Closing) {
  const { t } = useTranslation();
  const { people } = useProject();
  const [isFirst] = useState(!people.length);
  const [name, setName] = useState('');
  const [first, setFirst] = useState({ name: '', passphrase: '' });
  const { recovery, ready, fields } = useRecoveryKey(name);
  return (
    <FormDialog
      wide
      title={t('circle.new')}
      submit={t('circle.make')}
      ready={ready && (!isFirst || !!first.passphrase)}
      run={() => ask(api.circles.$post({ json: { name, recovery, first: isFirst ? first : undefined } }))}
      onClose={onClose}
    >
      <div className="pair">
        <TextField label={t('circle.name')} value={name} onChange={setName} required maxLength={200} />
        {isFirst && (
          <TextField
            label={t('lock.yourName')}
            value={first.name}
            onChange={(own) => setFirst({ ...first, name: own })}
            required
            maxLength={200}
          />
        )}
      </div>
      {isFirst && <NewPassphrase onChange={(passphrase) => setFirst({ ...first, passphrase })} />}
      {fields}
    </FormDialog>
  );
}

export function NewKeyDialog({ circle, onClose }: Closing & { circle: Circle }) {
  const { t } = useTranslation();
  const { recovery, ready, fields } = useRecoveryKey(circle.name);
  return (
    <FormDialog
      wide
      title={t('recovery.new')}
      ready={ready}
      run={() => ask(circleApi.key.$post({ param: circle, json: { recovery } }))}
      onClose={onClose}
    >
      <p>{t('circle.rekeyText')}</p>
      {fields}
    </FormDialog>
  );
}

export function RemoveMemberDialog({ circle, name, onClose }: Closing & { circle: Circle; name: string }) {
  const { t } = useTranslation();
  return (
    <FormDialog
      danger
      title={t('circle.remove', { name })}
      submit={t('common.remove')}
      run={() => ask(circleApi.key.$post({ param: circle, json: { without: name } }))}
      onClose={onClose}
    >
      <p>{t('circle.rekeyText')}</p>
      <p>{t('circle.removeText')}</p>
    </FormDialog>
  );
}

/** To a circle, or without one to the project. */
export function AddPersonDialog({ circle, onClose }: Closing & { circle?: Circle }) {
  const { t } = useTranslation();
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>(circle ? 'listener' : 'worker');
  const [passphrase, setPassphrase] = useState('');
  const { people } = useProject();
  const isKnown = people.some((own) => own.name.toLowerCase() === name.trim().normalize().toLowerCase());
  const [forgotten, setForgotten] = useState(false);
  const json = { name, role, passphrase, forgotten };
  return (
    <FormDialog
      title={t(circle ? 'circle.add' : 'circle.addPerson')}
      ready={!!passphrase}
      run={() => (circle ? ask(circleApi.members.$put({ param: circle, json })) : ask(api.people.$put({ json })))}
      onClose={onClose}
    >
      <TextField label={t('people.name')} value={name} onChange={setName} required maxLength={200} />
      <Choice
        label={t('circle.role')}
        value={role}
        onChange={setRole}
        options={roles.map((own) => [own, t(`role.${own}`)])}
      />
      <small>{t(`role.${role}Text`)}</small>
      <p>{t('circle.theirs')}</p>
      {isKnown && circle && (
        <Check
          label={t('circle.forgotten')}
          value={forgotten}
          onChange={(on) => {
            setForgotten(on);
            setPassphrase('');
          }}
        />
      )}
      {isKnown && !forgotten ? (
        <PassphraseField label={t('lock.passphrase')} value={passphrase} onChange={setPassphrase} />
      ) : (
        <NewPassphrase onChange={setPassphrase} />
      )}
    </FormDialog>
  );
}
