import type { InferResponseType } from 'hono/client';
import { Usb } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { api, ask } from '../backend/client.ts';
import { useAction, useAppState, useLibrary, useProject } from '../backend/queries.ts';
import { flush } from '../editor/outbox.ts';
import { Button } from '../parts/Button.tsx';
import { useFolderChooser } from '../parts/FolderChooser.tsx';
import { Check, Choice, TextField } from '../parts/fields.tsx';
import { LongList } from '../parts/LongList.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { Rivals } from './Rivals.tsx';

type Outcome = InferResponseType<typeof api.exchange.$post>;

/** Signing in afresh draws the window anew, so the last exchange is kept outside it. */
const useLast = create<{ folder?: string; outcome?: Outcome; error?: Error }>(() => ({}));

export function Exchange() {
  const { t } = useTranslation();
  const { folder, people } = useProject();
  const [name, setName] = useState(useAppState().data!.preferences.author);
  const [passphrase, setPassphrase] = useState('');
  const [only, setOnly] = useState<string[]>();
  const recordings = useLibrary().data?.filter(({ binned }) => !binned) ?? [];
  const last = useLast();
  const run = useAction(async (stick: string) => {
    await flush();
    useLast.setState({}, true);
    await ask(
      api.exchange.$post({ json: { stick, only, credentials: passphrase ? { name, passphrase } : undefined } }),
    ).then(
      (outcome) => useLast.setState({ folder, outcome }),
      (error) => useLast.setState({ folder, error }),
    );
  }, true);
  const [choose, chooser] = useFolderChooser(t('exchange.go'), run.mutate);
  return (
    <>
      <p className="lead">{t('exchange.text')}</p>
      <section className="card teachers">
        <Choice
          label={t('exchange.which')}
          value={only ? 'some' : 'all'}
          onChange={(choice) => setOnly(choice === 'some' ? [] : undefined)}
          options={(['all', 'some'] as const).map((own) => [own, t(`exchange.${own}`)])}
        />
        {only && (
          <LongList items={recordings} label={t('exchange.which')} rowHeight={44}>
            {({ id, title }) => (
              <div className="teacher">
                <Check
                  label={title}
                  value={only.includes(id)}
                  onChange={(on) => setOnly(on ? [...only, id] : only.filter((own) => own !== id))}
                />
              </div>
            )}
          </LongList>
        )}
        {people.length > 0 && (
          <div className="pair">
            <TextField label={t('people.name')} value={name} onChange={setName} />
            <TextField type="password" label={t('exchange.passphrase')} value={passphrase} onChange={setPassphrase} />
          </div>
        )}
        <small>{t('exchange.open')}</small>
        <div className="actions">
          <Button tone="primary" icon={Usb} label={t('exchange.go')} disabled={run.isPending} onClick={choose} />
          <p role="status">{run.isPending && t('exchange.working')}</p>
        </div>
        {last.folder === folder && <Trouble error={last.error} />}
        {last.folder === folder && last.outcome && <Summary outcome={last.outcome} />}
      </section>
      <Rivals />
      {chooser}
    </>
  );
}

function Summary({ outcome: { received, sent, sealed, locked, notices, failures } }: { outcome: Outcome }) {
  const { t } = useTranslation();
  // They may name a circle, which a lock must hide.
  const { person, people } = useProject();
  return (
    <div role="status">
      <p className={failures.length ? 'bad' : 'safe'}>
        {failures.length ? t('jobs.failures', { number: failures.length }) : t('exchange.done')}
      </p>
      <p>{t('exchange.received', received)}</p>
      <p>{t('exchange.sent', sent)}</p>
      {sealed > 0 && <p>{t('exchange.sealed', { number: sealed })}</p>}
      {locked > 0 && <p>{t('exchange.locked', { number: locked })}</p>}
      {notices.length > 0 && <p>{t('leftOut.title', { number: notices.length })}</p>}
      {failures.length > 0 && (person || !people.length) && (
        <p className="bad" lang="en">
          {failures.join(' ')}
        </p>
      )}
    </div>
  );
}
