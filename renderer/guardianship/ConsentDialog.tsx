import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { consentForms, type Use, uses } from '../../core/guardianship/uses.ts';
import { api, ask, urlOf } from '../backend/client.ts';
import { useLibrary, useProjectQuery } from '../backend/queries.ts';
import { moment } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { type Attached, FileButton } from '../parts/FileButton.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { Check, Choice, TextArea } from '../parts/fields.tsx';
import { LongList } from '../parts/LongList.tsx';
import { ExportRows } from './Copies.tsx';
import { SpokenProof } from './SpokenProof.tsx';

export const useConsent = (speaker = '') =>
  useProjectQuery(['consent', speaker], async () => (speaker ? ask(api.consent.$get({ query: { speaker } })) : null))
    .data;

const answers = ['same', 'yes', 'no'] as const;

/** Without a speaker, for everyone in the recordings that are chosen. */
export function ConsentDialog({ speaker, onClose }: { speaker?: string; onClose(): void }) {
  const { t } = useTranslation();
  const [said, setSaid] = useState<Partial<Record<Use, boolean>>>({});
  const [only, setOnly] = useState<string[] | undefined>(speaker ? undefined : []);
  const [form, setForm] = useState<(typeof consentForms)[number]>('spoken');
  const [note, setNote] = useState('');
  const [proof, setProof] = useState<Attached>();
  const [recording, setRecording] = useState(false);
  const theirs = (useLibrary().data ?? []).filter(
    (entry) => entry.role !== 'listener' && (!speaker || entry.speakers.includes(speaker)),
  );
  const now = useConsent(speaker)?.now;
  const answer = (use: Use) => (own: (typeof answers)[number]) =>
    setSaid({ ...said, [use]: own === 'same' ? undefined : own === 'yes' });
  return (
    <FormDialog
      wide
      title={speaker ? `${t('guardianship.consent')}: ${speaker}` : t('consent.many')}
      ready={uses.some((use) => said[use] !== undefined) && only?.length !== 0 && !recording}
      run={() => ask(api.consent.$post({ json: { speaker, recordings: only, uses: said, form, note, proof } }))}
      after={({ retired, exported }) =>
        retired.length + exported.length > 0 && (
          <>
            {retired.length > 0 && <p role="status">{t('consent.retired')}</p>}
            {exported.length > 0 && <h3>{t('consent.exported')}</h3>}
            <ul className="lines">
              <ExportRows exports={exported} />
            </ul>
          </>
        )
      }
      onClose={onClose}
    >
      <div className="pair wide">
        {uses.map((use) => (
          <Choice
            key={use}
            label={t(`use.${use}`)}
            hint={t(`use.${use}Text`)}
            value={said[use] === undefined ? 'same' : said[use] ? 'yes' : 'no'}
            onChange={answer(use)}
            options={answers.map((own) => [
              own,
              t(
                own === 'same' && now && !only ? (now[use] ? 'consent.stillYes' : 'consent.stillNo') : `consent.${own}`,
              ),
            ])}
          />
        ))}
      </div>
      {said.learning === false && <p className="notice">{t('consent.retires')}</p>}
      {speaker && <Check label={t('consent.only')} value={!!only} onChange={(on) => setOnly(on ? [] : undefined)} />}
      {only && (
        <div className="card teachers">
          <Check
            label={t('filter.all')}
            value={only.length === theirs.length}
            onChange={(on) => setOnly(on ? theirs.map(({ id }) => id) : [])}
          />
          <LongList items={theirs} label={t('nav.library')} rowHeight={36}>
            {({ id, title }) => (
              <Check
                label={title}
                value={only.includes(id)}
                onChange={(on) => setOnly(on ? [...only, id] : only.filter((own) => own !== id))}
              />
            )}
          </LongList>
        </div>
      )}
      <Choice
        label={t('consent.form')}
        value={form}
        onChange={setForm}
        options={consentForms.map((own) => [own, t(`consent.${own}`)])}
      />
      <div className="actions">
        {(form === 'spoken' || recording) && <SpokenProof onRecording={setRecording} onProof={setProof} />}
        <FileButton label={t('consent.attach')} accept=".pdf,.jpg,.jpeg,.png,.txt,audio/*" onFile={setProof} />
        {proof && <small role="status">{t('consent.attached', { name: proof.name })}</small>}
      </div>
      <TextArea label={t('consent.note')} rows={2} value={note} onChange={setNote} />
      {speaker && <History speaker={speaker} />}
    </FormDialog>
  );
}

function History({ speaker }: { speaker: string }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState<string>();
  const entered = [...Map.groupBy(useConsent(speaker)?.decisions ?? [], ({ created }) => created).values()];
  return (
    <ul className="lines">
      {entered.map((decisions) => {
        const { id, created, form, note, author, proof } = decisions[0]!;
        const words = new Set(
          decisions.map(({ use, given }) => `${t(`use.${use}`)}: ${t(given ? 'consent.yes' : 'consent.no')}`),
        );
        const titles = new Set(decisions.flatMap(({ title }) => title ?? []));
        return (
          <li key={id}>
            {[...words].join(' · ')}
            <small>
              {[moment(created), t(`consent.${form}`), author, ...titles, note].filter(Boolean).join(' · ')}
            </small>
            {proof && shown !== id && <Button small label={t('consent.proof')} onClick={() => setShown(id)} />}
            {proof && shown === id && <Proof file={proof} url={urlOf(`consent/${id}/proof`, { speaker })} />}
          </li>
        );
      })}
    </ul>
  );
}

function Proof({ file, url }: { file: string; url: string }) {
  const { t } = useTranslation();
  if (/\.(png|jpe?g)$/.test(file)) return <img className="proof" src={url} alt={t('consent.scanned')} />;
  // biome-ignore lint/a11y/useMediaCaption: it is someone's own voice, and has no text
  if (!/\.(pdf|txt)$/.test(file)) return <audio controls controlsList="nodownload" src={url} />;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {t('consent.proof')}
    </a>
  );
}
