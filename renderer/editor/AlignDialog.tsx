import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { type Attached, FileButton } from '../parts/FileButton.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { ScriptField } from '../parts/ScriptField.tsx';
import { flush } from './outbox.ts';

export function AlignDialog({ id, onClose }: { id: string; onClose(): void }) {
  const { t } = useTranslation();
  const [text, setText] = useState('');
  const [list, setList] = useState<Attached>();
  return (
    <FormDialog
      wide
      title={t('reading.match')}
      submit={t('reading.match')}
      ready={!!text.trim()}
      run={() => flush().then(() => ask(api.jobs.$post({ json: { kind: 'align', id, text, list } })))}
      onClose={onClose}
    >
      <p>{t('reading.matchText')}</p>
      <ScriptField value={text} onChange={setText} />
      <div className="actions">
        <FileButton label={list?.name ?? t('reading.list')} accept=".txt,.csv,.tsv" onFile={setList} />
        <small>{t('reading.listText')}</small>
      </div>
    </FormDialog>
  );
}
