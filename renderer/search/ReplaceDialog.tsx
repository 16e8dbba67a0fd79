import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Replacement } from '../../core/search/replace.ts';
import { api, ask } from '../backend/client.ts';
import { useAction } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { Check, TextField } from '../parts/fields.tsx';
import { Palette } from '../parts/Palette.tsx';
import { showToast, showTrouble } from '../parts/Toasts.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { HitRow } from './HitRow.tsx';

/** Strict at first, since a tone mark can make another word. */
const strict = {
  replacement: '',
  diacritics: true,
  matchCase: true,
  wholeWords: true,
  translations: false,
  except: [],
};

export function ReplaceDialog({ query, onClose }: { query: string; onClose(): void }) {
  const { t } = useTranslation();
  const [json, setJson] = useState<Replacement>({ ...strict, query });
  const preview = useMutation({ mutationFn: () => ask(api.replace.preview.$post({ json })) });
  const replace = useAction(() => ask(api.replace.$post({ json })), true);
  const change = (changes: Partial<Replacement>) => {
    setJson({ ...json, ...changes, except: [] });
    preview.reset();
  };
  const onSuccess = ({ batch, segments }: { batch: string; segments: number }) => {
    showToast(t('replace.done', { number: segments }), () =>
      ask(api.replace.undo.$post({ json: { batch } })).catch(showTrouble),
    );
    onClose();
  };
  const number = (preview.data?.total ?? 0) - json.except.length;
  return (
    <Dialog
      wide
      title={t('replace.title')}
      onClose={onClose}
      onSubmit={() => preview.mutate()}
      actions={
        <>
          <Button
            type="submit"
            tone={preview.data ? undefined : 'primary'}
            label={t('replace.preview')}
            disabled={!json.query.trim() || preview.isPending}
          />
          {preview.data && (
            <Button
              tone="primary"
              label={t('replace.go', { number })}
              disabled={!number || replace.isPending}
              onClick={() => replace.mutate(undefined, { onSuccess })}
            />
          )}
        </>
      }
    >
      <div className="pair">
        <TextField
          label={t('replace.find')}
          className="written"
          value={json.query}
          onChange={(text) => change({ query: text })}
        />
        <TextField
          label={t('replace.with')}
          className="written"
          value={json.replacement}
          onChange={(replacement) => change({ replacement })}
        />
      </div>
      <Palette />
      <div className="checks">
        {(['diacritics', 'matchCase', 'wholeWords', 'translations'] as const).map((option) => (
          <Check
            key={option}
            label={t(`search.${option}`)}
            value={json[option]}
            onChange={(on) => change({ [option]: on })}
          />
        ))}
      </div>
      <Trouble error={preview.error ?? replace.error} />
      <p role="status">
        {preview.data?.total === 0 && t('search.none')}
        {preview.data &&
          preview.data.total > preview.data.hits.length &&
          t('search.first', { number: preview.data.hits.length })}
      </p>
      {preview.data?.hits.map((hit) => {
        const { id } = hit.segment;
        const toggle = (on: boolean) =>
          setJson({ ...json, except: on ? json.except.filter((own) => own !== id) : [...json.except, id] });
        return (
          <div key={id} className="replacing">
            <HitRow hit={hit} replacement={json.replacement} />
            <Check label={t('replace.this')} value={!json.except.includes(id)} onChange={toggle} />
          </div>
        );
      })}
    </Dialog>
  );
}
