import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useAction, useProjectQuery } from '../backend/queries.ts';
import { day } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { type Attached, FileButton } from '../parts/FileButton.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { Check, TextArea, TextField } from '../parts/fields.tsx';
import { useMay } from './places.tsx';

export const useTerms = () => useProjectQuery(['terms'], () => ask(api.terms.$get())).data;

export function Terms() {
  const { t } = useTranslation();
  const terms = useTerms();
  const keeps = useMay('keeper');
  const [open, setOpen] = useState<'terms' | 'grant'>();
  const close = () => setOpen(undefined);
  const attach = useAction((json: { kind: 'licence' | 'label'; file?: Attached }) =>
    ask(api.terms.files.$put({ json })),
  );
  const revoke = useAction((id: string) => ask(api.permissions[':id'].$delete({ param: { id } })));
  if (!terms) return null;
  const { guardians, text, licence, labels, permissions } = terms;
  return (
    <>
      <p className="lead">
        {t('terms.text')} {!keeps && t('terms.keepers')}
      </p>
      <section className="card terms">
        <h2>{t('terms.guardians')}</h2>
        <p dir="auto">{guardians || t('terms.community')}</p>
        <h2>{t('terms.terms')}</h2>
        {text && <p dir="auto">{text}</p>}
        {!text &&
          !licence &&
          (['ask', 'commerce', 'derived', 'credit'] as const).map((clause) => (
            <p key={clause}>{t(`terms.${clause}`)}</p>
          ))}
        {!text && !licence && <small>{t('terms.idea')}</small>}
        {licence && <p>{`${t('terms.licence')}: ${licence}`}</p>}
        {keeps && (
          <div className="actions">
            <Button label={t('terms.edit')} onClick={() => setOpen('terms')} />
            <FileButton
              label={t('terms.attach')}
              accept=".pdf,.txt,.md,.odt,.docx,.rtf"
              onFile={(file) => attach.mutate({ kind: 'licence', file })}
            />
            {licence && (
              <Button tone="quiet" label={t('common.remove')} onClick={() => attach.mutate({ kind: 'licence' })} />
            )}
          </div>
        )}
      </section>
      <section className="card">
        <h2>{t('terms.labels')}</h2>
        {!labels.length && <p>{t('terms.labelsText')}</p>}
        {labels.map(({ name, text: meaning, picture }) => (
          <div key={name} className="label">
            {picture && <img src={picture} alt="" />}
            <div>
              <strong>{name}</strong>
              <p dir="auto">{meaning}</p>
            </div>
          </div>
        ))}
        {keeps && (
          <div className="actions">
            <FileButton
              label={t('terms.importLabels')}
              accept=".zip"
              onFile={(file) => attach.mutate({ kind: 'label', file })}
            />
            {labels.length > 0 && (
              <Button tone="quiet" label={t('common.remove')} onClick={() => attach.mutate({ kind: 'label' })} />
            )}
          </div>
        )}
      </section>
      <section className="card">
        <h2>{t('permission.title')}</h2>
        <p>{t('permission.text')}</p>
        <ul className="rows">
          {permissions.map(({ id, recipient, purpose, commercial, until, inForce }) => (
            <li key={id}>
              <div className="grows">
                <bdi>{`${recipient}: ${purpose}`}</bdi>
                <small>
                  {[
                    t(commercial ? 'permission.commercial' : 'permission.notCommercial'),
                    until && `${t('permission.until')} ${day(until)}`,
                    !inForce && t('permission.ended'),
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </small>
              </div>
              {keeps && inForce && <Button small label={t('permission.end')} onClick={() => revoke.mutate(id)} />}
            </li>
          ))}
        </ul>
        <div className="actions">
          {keeps && <Button icon={Plus} label={t('permission.new')} onClick={() => setOpen('grant')} />}
        </div>
      </section>
      {open === 'terms' && <TermsDialog terms={{ guardians, text }} onClose={close} />}
      {open === 'grant' && <GrantDialog onClose={close} />}
    </>
  );
}

function TermsDialog({ terms, onClose }: { terms: { guardians: string; text: string }; onClose(): void }) {
  const { t } = useTranslation();
  const [json, setJson] = useState(terms);
  return (
    <FormDialog title={t('terms.edit')} run={() => ask(api.terms.$patch({ json }))} onClose={onClose}>
      <TextArea
        label={t('terms.who')}
        value={json.guardians}
        onChange={(guardians) => setJson({ ...json, guardians })}
      />
      <TextArea label={t('terms.own')} rows={6} value={json.text} onChange={(text) => setJson({ ...json, text })} />
    </FormDialog>
  );
}

function GrantDialog({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  const [grant, setGrant] = useState({ recipient: '', purpose: '', until: '', commercial: false });
  const field = (name: 'recipient' | 'purpose' | 'until') => ({
    label: t(`permission.${name}`),
    value: grant[name],
    onChange: (value: string) => setGrant({ ...grant, [name]: value }),
  });
  return (
    <FormDialog
      title={t('permission.new')}
      run={() => ask(api.permissions.$post({ json: { ...grant, until: grant.until || null } }))}
      onClose={onClose}
    >
      <TextField {...field('recipient')} required maxLength={500} />
      <TextField {...field('purpose')} required />
      <TextField {...field('until')} type="date" />
      <Check
        label={t('permission.commercial')}
        value={grant.commercial}
        onChange={(commercial) => setGrant({ ...grant, commercial })}
      />
    </FormDialog>
  );
}
