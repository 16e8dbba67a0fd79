import type { InferResponseType } from 'hono/client';
import { BookA, Download } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { fold } from '../../core/text/matching.ts';
import { api, ask } from '../backend/client.ts';
import { useAction, useActiveJob, useLearning, useProject, useProjectQuery, useStartJob } from '../backend/queries.ts';
import { PlaceChoice } from '../guardianship/places.tsx';
import { languageName } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { TextField } from '../parts/fields.tsx';
import { LongList } from '../parts/LongList.tsx';
import { Empty } from '../parts/Screen.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { SaveForLearners } from './SaveForLearners.tsx';
import { Takes, useLookUp } from './Takes.tsx';

type Entry = InferResponseType<typeof api.dictionary.$get>[number];

export function Dictionary() {
  const { t } = useTranslation();
  const [place, setPlace] = useState('');
  const [query, setQuery] = useState('');
  const [word, setWord] = useState<string>();
  const [saving, setSaving] = useState(false);
  const [circle, start] = [place || undefined, useStartJob()];
  const { data, error } = useProjectQuery(['dictionary', place], () => ask(api.dictionary.$get({ query: { circle } })));
  const all = useMemo(
    () =>
      data?.map((own) => ({
        ...own,
        id: own.word,
        about: fold([own.word, ...own.meanings.map(({ text }) => text)].join(' ')),
      })) ?? [],
    [data],
  );
  const wanted = fold(query);
  const shown = wanted ? all.filter(({ about }) => about.includes(wanted)) : all.toSorted((a, b) => b.count - a.count);
  const entry = shown.find((own) => own.word === word) ?? shown[0];
  return (
    <>
      <PlaceChoice label={t('export.which')} value={place} onChange={setPlace} />
      <Trouble error={error} />
      {data?.length === 0 && <Empty icon={BookA} title={t('dictionary.none')} text={t('dictionary.noneText')} />}
      {all.length > 0 && (
        <div className="beside">
          <section className="card">
            <TextField unlabelled label={t('dictionary.find')} className="written" value={query} onChange={setQuery} />
            <LongList items={shown} label={t('teaching.dictionary')} rowHeight={46}>
              {(own) => (
                <button
                  type="button"
                  className="headword"
                  aria-current={own === entry || undefined}
                  onClick={() => setWord(own.word)}
                >
                  <bdi className="written">{own.word}</bdi>
                  <small>{own.meanings[0]?.text}</small>
                  <small>{own.count}</small>
                </button>
              )}
            </LongList>
            <Button
              icon={Download}
              label={t('dictionary.save', { number: all.length })}
              onClick={() => setSaving(true)}
            />
          </section>
          {entry && <Article key={`${place} ${entry.word}`} entry={entry} circle={circle} />}
        </div>
      )}
      {saving && (
        <Dialog title={t('teaching.dictionary')} onClose={() => setSaving(false)}>
          <p>{t('dictionary.saveText')}</p>
          <SaveForLearners
            circle={circle}
            onSave={(where) => start.mutate({ kind: 'dictionary', ...where }, { onSettled: () => setSaving(false) })}
          />
        </Dialog>
      )}
    </>
  );
}

function Article({ entry: { word, count, meanings }, circle }: { entry: Entry; circle?: string }) {
  const { t } = useTranslation();
  const { contact } = useProject();
  const [typed, setTyped] = useState(new Map(meanings.map(({ language, text }) => [language, text])));
  const languages = [...new Set([...(contact.length ? contact : ['en']), ...typed.keys()])];
  const save = useAction((language: string) =>
    ask(api.dictionary.meanings.$put({ json: { circle, word, language, text: typed.get(language) ?? '' } })),
  );
  const isChanged = (tag: string) =>
    (typed.get(tag) ?? '') !== (meanings.find(({ language }) => language === tag)?.text ?? '');
  const found = useLookUp([word], circle, false).data;
  const [job, start, hasModel] = [
    useActiveJob('timeWords', circle),
    useStartJob(),
    !!useLearning(circle).data?.models.length,
  ];
  return (
    <section className="card settings">
      <h2>
        <bdi>{word}</bdi>
      </h2>
      <small>{t('dictionary.count', { number: count })}</small>
      {languages.map((tag) => (
        <TextField
          key={tag}
          label={t('dictionary.meaning', { language: languageName(tag) })}
          maxLength={10_000}
          value={typed.get(tag) ?? ''}
          onChange={(text) => setTyped(new Map(typed).set(tag, text))}
          onBlur={() => isChanged(tag) && save.mutate(tag)}
        />
      ))}
      {found?.clips.length === 0 && hasModel && (
        <div className="actions">
          <Button
            small
            label={t('dictionary.findClips')}
            disabled={!!job}
            onClick={() => start.mutate({ kind: 'timeWords', circle })}
          />
        </div>
      )}
      {found && <Takes {...found} />}
    </section>
  );
}
