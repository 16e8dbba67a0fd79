import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Ear, Replace, Search } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { api, ask } from '../backend/client.ts';
import { useLearning, useProject } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { Check, TextField } from '../parts/fields.tsx';
import { LongList } from '../parts/LongList.tsx';
import { Palette } from '../parts/Palette.tsx';
import { stop } from '../parts/player.ts';
import { Empty, Screen } from '../parts/Screen.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { BySound } from './BySound.tsx';
import { HitRow } from './HitRow.tsx';
import { ReplaceDialog } from './ReplaceDialog.tsx';

const page = 100;
const most = 5000;
/** Kept while a hit is opened in the editor. */
const useSearch = create(() => ({ query: '', diacritics: false, wholeWords: false, limit: page }));

export function SearchScreen() {
  const { t } = useTranslation();
  const json = useSearch();
  const change = (changes: Partial<typeof json>) => useSearch.setState({ limit: page, ...changes });
  const [replacing, setReplacing] = useState(false);
  const [listening, setListening] = useState(false);
  const hasModel = !!useLearning().data?.models.length;
  const input = useRef<HTMLInputElement>(null);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['search', useProject().folder, json],
    queryFn: () => ask(api.search.$post({ json })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  useEffect(() => {
    input.current!.select();
    return stop;
  }, []);
  const hits = data?.hits.map((hit) => ({ ...hit, id: hit.segment.id })) ?? [];
  return (
    <Screen
      title={t('nav.search')}
      className="fills"
      actions={
        <>
          {hasModel && (
            <Button
              icon={Ear}
              label={t('search.bySound')}
              disabled={!json.query.trim()}
              onClick={() => setListening(true)}
            />
          )}
          <Button icon={Replace} label={t('replace.title')} onClick={() => setReplacing(true)} />
        </>
      }
    >
      <div className="filters">
        <TextField
          ref={input}
          unlabelled
          label={t('search.label')}
          className="written"
          value={json.query}
          maxLength={1000}
          onChange={(query) => change({ query })}
        />
        <Check
          label={t('search.diacritics')}
          value={json.diacritics}
          onChange={(diacritics) => change({ diacritics })}
        />
        <Check
          label={t('search.wholeWords')}
          value={json.wholeWords}
          onChange={(wholeWords) => change({ wholeWords })}
        />
      </div>
      <Palette />
      <Trouble error={error} />
      {hits.length > 0 && (
        <LongList items={hits} label={t('nav.search')} rowHeight={100}>
          {(hit) => <HitRow hit={hit} />}
        </LongList>
      )}
      {!json.query.trim() && <Empty icon={Search} title={t('search.empty')} text={t('search.emptyText')} />}
      {json.query.trim() && data && !isPlaceholderData && !hits.length && (
        <Empty icon={Search} title={t('search.none')} text={t('search.noneText')} />
      )}
      <div className="actions">
        <small role="status">
          {hits.length > 0 && t(data?.more ? 'search.first' : 'search.found', { number: hits.length })}
        </small>
        {data?.more && json.limit < most && (
          <Button small label={t('common.more')} onClick={() => change({ limit: Math.min(most, 4 * json.limit) })} />
        )}
      </div>
      {listening && <BySound query={json.query.trim()} onClose={() => setListening(false)} />}
      {replacing && <ReplaceDialog query={json.query} onClose={() => setReplacing(false)} />}
    </Screen>
  );
}
