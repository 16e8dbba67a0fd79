import { useDeferredValue, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Format, formats } from '../../core/formats/format-names.ts';
import { type Purpose, purposes } from '../../core/guardianship/uses.ts';
import { api, ask } from '../backend/client.ts';
import { useProject, useProjectQuery, useStartJob } from '../backend/queries.ts';
import { PlaceChoice } from '../guardianship/places.tsx';
import { useTerms } from '../guardianship/Terms.tsx';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { useFolderChooser } from '../parts/FolderChooser.tsx';
import { Choice, Select, TextField } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { SpellingChoice } from '../spelling/SpellingChoice.tsx';
import { LeftOutNotice } from './LeftOutNotice.tsx';

/** Each is a folder of its own. */
const bundles = ['deposit', 'dataset'] as const;

interface Props {
  /** The recordings, if not all. */
  only?: string[];
  /** The model in use, in place of recordings. */
  model?: boolean;
  /** Where `only` or the model is. */
  circle?: string;
  onClose(): void;
}

export function ExportDialog({ only, model, circle: given = '', onClose }: Props) {
  const { t } = useTranslation();
  const [format, setFormat] = useState<Format | (typeof bundles)[number]>('eaf');
  const [collection, setCollection] = useState('');
  const [chosen, setPurpose] = useState<Purpose>('working');
  const purpose = format === 'deposit' ? 'archive' : chosen;
  const [spelling, setSpelling] = useState<string>();
  const [to, setTo] = useState('');
  const [circle, setCircle] = useState(given);
  const { lockedCircles } = useProject();
  const permitted = new Set(useTerms()?.permissions.flatMap(({ recipient, inForce }) => (inForce ? recipient : [])));
  const request = {
    only,
    model,
    learning: model || format === 'dataset',
    circle: circle || undefined,
    purpose,
    to: useDeferredValue(to),
  };
  const { data, error } = useProjectQuery(['review', JSON.stringify(request)], () =>
    ask(api.export.review.$post({ json: request })),
  );
  const start = useStartJob();
  const [choose, chooser] = useFolderChooser(t('export.where'), (folder) =>
    start.mutate(
      format === 'deposit'
        ? { kind: format, ...request, folder, collection }
        : format === 'dataset'
          ? { kind: format, ...request, folder, spelling }
          : { kind: 'export', ...request, format, folder, spelling },
      { onSettled: onClose },
    ),
  );
  const changePurpose = (next: Purpose) => {
    setPurpose(next);
    if (next === 'outside') setTo([...permitted][0] ?? '');
  };
  return (
    <>
      <Dialog
        title={t(model ? 'export.saveModel' : 'export.title')}
        onClose={onClose}
        onSubmit={choose}
        actions={<Button type="submit" tone="primary" label={t('export.where')} disabled={!data?.allowed} />}
      >
        {!only && !model && (
          <PlaceChoice label={t('export.which')} needed="keeper" value={circle} onChange={setCircle} />
        )}
        {!model && (
          <Select
            label={t('export.format')}
            value={format}
            onChange={setFormat}
            options={[...formats, ...bundles].map((own) => [own, t(`export.${own}`)])}
          />
        )}
        {format === 'deposit' && (
          <TextField
            label={t('export.collection')}
            hint={t('export.collectionHint')}
            required
            pattern="\w{1,30}"
            value={collection}
            onChange={setCollection}
          />
        )}
        {!model && format !== 'deposit' && (
          <SpellingChoice
            label={t('export.spelling')}
            none={t('spelling.asWritten')}
            value={spelling}
            onChange={setSpelling}
          />
        )}
        <Choice
          label={t('export.purpose')}
          value={purpose}
          onChange={changePurpose}
          options={purposes
            .filter((own) => format !== 'deposit' || own === 'archive')
            .map((own) => [own, t(`purpose.${own}`)])}
        />
        {purpose !== 'outside' && (
          <TextField label={t('permission.recipient')} value={to} onChange={setTo} maxLength={500} />
        )}
        {purpose === 'outside' && permitted.size > 0 && (
          <Select
            label={t('permission.recipient')}
            value={to}
            onChange={setTo}
            options={[...permitted].map((name) => [name, name])}
          />
        )}
        <Trouble error={purpose === 'outside' && !permitted.size ? { reason: 'notPermitted', message: '' } : error} />
        <LeftOutNotice leftOut={data?.leftOut} model={model} />
        <p>
          {t(model ? 'export.modelText' : 'export.text')} {t('export.terms')}{' '}
          {!only && !model && lockedCircles > 0 && t('leftOut.locked')}
        </p>
      </Dialog>
      {chooser}
    </>
  );
}
