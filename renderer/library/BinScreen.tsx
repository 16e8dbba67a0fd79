import { RotateCcw, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import type { LibraryEntry } from '../../core/library/library.ts';
import { ask, recordingApi } from '../backend/client.ts';
import { useAction, useLibrary, useProjectQuery } from '../backend/queries.ts';
import { clock } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { LongList } from '../parts/LongList.tsx';
import { Empty, Screen } from '../parts/Screen.tsx';
import { setBinned } from './RecordingRow.tsx';

export function BinScreen() {
  const { t } = useTranslation();
  const binned = useLibrary().data?.filter((entry) => entry.binned);
  const restore = useAction((id: string) => setBinned(id, false));
  const [erasing, setErasing] = useState<LibraryEntry>();
  return (
    <Screen title={t('bin.title')} className="fills">
      {binned?.length === 0 ? (
        <Empty icon={Trash2} title={t('bin.empty')} text={t('bin.text')}>
          <Link href="/library" className="button">
            {t('editor.back')}
          </Link>
        </Empty>
      ) : (
        <>
          <p className="lead">{t('bin.text')}</p>
          <LongList items={binned ?? []} label={t('bin.title')} rowHeight={82}>
            {(entry) => (
              <div className="recording">
                <div>
                  <bdi className="name">{entry.title}</bdi>
                  <small>{clock(entry.duration)}</small>
                </div>
                <Button icon={RotateCcw} label={t('bin.restore')} onClick={() => restore.mutate(entry.id)} />
                <Button tone="quiet" label={t('bin.erase')} onClick={() => setErasing(entry)} />
              </div>
            )}
          </LongList>
        </>
      )}
      {erasing && <EraseDialog entry={erasing} onClose={() => setErasing(undefined)} />}
    </Screen>
  );
}

function EraseDialog({ entry: { id, title }, onClose }: { entry: LibraryEntry; onClose(): void }) {
  const { t } = useTranslation();
  const models = useProjectQuery(['models', id], () => ask(recordingApi.models.$get({ param: { id } }))).data;
  return (
    <FormDialog
      danger
      title={t('bin.erase')}
      submit={t('bin.erase')}
      ready={!!models}
      run={() => ask(recordingApi.$delete({ param: { id } }))}
      onClose={onClose}
      more={<Button label={t('bin.keep')} onClick={onClose} />}
    >
      <p>{t('bin.sure', { title })}</p>
      {!!models?.count && <p>{t('bin.models')}</p>}
    </FormDialog>
  );
}
