import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { queryClient, useAction, useProjectQuery } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { type Attached, FileButton } from '../parts/FileButton.tsx';
import { TextArea } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';

/** Written texts and word lists. */
export function Texts({ circle }: { circle?: string }) {
  const { t } = useTranslation();
  const { data } = useProjectQuery(['texts', circle ?? ''], () => ask(api.texts.$get({ query: { circle } })));
  const [typed, setTyped] = useState<string>();
  const change = useAction(async (request: () => Promise<unknown>) => {
    await request();
    void queryClient.invalidateQueries({ queryKey: ['vocabulary'] });
  }, true);
  if (!data) return null;
  const add = (file: Attached) => change.mutate(() => ask(api.texts.$post({ json: { ...file, circle } })));
  const remove = (name: string) => change.mutate(() => ask(api.texts.$delete({ json: { name, circle } })));
  const save = (text: string) => change.mutate(() => ask(api.texts.typed.$put({ json: { text, circle } })));
  return (
    <section className="card">
      <h2>{t('texts.title')}</h2>
      <p>{t('texts.text')}</p>
      {data.texts.length > 0 && (
        <ul className="rows">
          {data.texts.map(({ name, words }) => (
            <li key={name}>
              <div>
                <bdi>{name}</bdi>
                <small>{t('texts.words', { number: words })}</small>
              </div>
              <Button bare icon={Trash2} label={t('texts.remove', { name })} onClick={() => remove(name)} />
            </li>
          ))}
        </ul>
      )}
      <Trouble error={change.error} />
      <div className="actions">
        <FileButton label={t('texts.add')} accept=".txt,.csv,.tsv,.lift" onFile={add} />
      </div>
      <TextArea
        label={t('texts.typed')}
        className="written"
        rows={2}
        maxLength={100_000}
        value={typed ?? data.typed.join(' ')}
        onChange={setTyped}
        onBlur={() => typed === undefined || save(typed)}
      />
    </section>
  );
}
