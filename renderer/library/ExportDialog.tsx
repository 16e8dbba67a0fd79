import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Format, formats } from '../../core/formats/format-names.ts';
import { useStartJob } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { useFolderChooser } from '../parts/FolderChooser.tsx';
import { Choice } from '../parts/fields.tsx';

/** Of the recordings in `only`, or of all. */
export function ExportDialog({ only, onClose }: { only?: string[]; onClose(): void }) {
  const { t } = useTranslation();
  const [format, setFormat] = useState<Format>('eaf');
  const start = useStartJob();
  const [choose, chooser] = useFolderChooser(t('export.where'), (folder) =>
    start.mutate({ kind: 'export', only, format, folder }, { onSettled: onClose }),
  );
  return (
    <>
      <Dialog
        title={t('export.title')}
        onClose={onClose}
        onSubmit={choose}
        actions={<Button type="submit" tone="primary" label={t('export.where')} />}
      >
        <Choice
          label={t('export.format')}
          value={format}
          onChange={setFormat}
          options={formats.map((own) => [own, t(`export.${own}`)])}
        />
        <p>{t('export.text')}</p>
      </Dialog>
      {chooser}
    </>
  );
}
