import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useAction } from '../backend/queries.ts';
import { type Attached, FileButton } from './FileButton.tsx';
import { TextArea } from './fields.tsx';
import { Trouble } from './Trouble.tsx';

/** A text that is read aloud: pasted, or taken from a file. */
export function ScriptField({ value, onChange }: { value: string; onChange(text: string): void }) {
  const { t } = useTranslation();
  const read = useAction(async (json: Attached) => onChange((await ask(api.scripts.$post({ json }))).text), true);
  return (
    <>
      <TextArea label={t('reading.text')} className="written" rows={6} value={value} onChange={onChange} />
      <div className="actions">
        <FileButton label={t('reading.open')} accept=".txt" onFile={read.mutate} />
      </div>
      <Trouble error={read.error} />
    </>
  );
}
