import { ArrowRight, Pencil, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { converter, parseRules } from '../../core/spelling/rules.ts';
import { api, ask } from '../backend/client.ts';
import { useAction, useProject } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { type Attached, FileButton } from '../parts/FileButton.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { TextArea, TextField } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { changeSpelling, useSpellingChange } from './change.ts';

export function RuleTables() {
  const { t } = useTranslation();
  const { tables } = useProject().spelling;
  const [editing, setEditing] = useState<number>();
  const named = (name: string) => name || t('spelling.main');
  return (
    <section className="card">
      <h2>{t('spelling.tables')}</h2>
      <p>{t('spelling.tablesText')}</p>
      <ul className="rows">
        {tables.map(({ from, to }, i) => (
          <li key={JSON.stringify([from, to])}>
            <div className="actions">
              <bdi>{named(from)}</bdi> <ArrowRight /> <bdi>{named(to)}</bdi>
            </div>
            <Button small icon={Pencil} label={t('welcome.change')} onClick={() => setEditing(i)} />
          </li>
        ))}
      </ul>
      <div className="actions">
        <Button icon={Plus} label={t('spelling.add')} onClick={() => setEditing(tables.length)} />
      </div>
      {editing !== undefined && <TableDialog index={editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}

/** Rules that are still being typed give nothing. Saving says what is wrong with them. */
function tried(rules: string, text: string): string {
  try {
    return converter(parseRules('', rules))(text);
  } catch {
    return '';
  }
}

function TableDialog({ index, onClose }: { index: number; onClose(): void }) {
  const { t } = useTranslation();
  const { tables } = useProject().spelling;
  const [table, setTable] = useState(tables[index] ?? { from: '', to: '', rules: '' });
  const [sample, setSample] = useState('');
  const remove = useSpellingChange();
  const read = useAction(
    async (json: Attached) => setTable({ ...table, ...(await ask(api.spelling.rules.$post({ json }))) }),
    true,
  );
  const field = (name: keyof typeof table) => ({
    label: t(`spelling.${name}`),
    value: table[name],
    onChange: (value: string) => setTable({ ...table, [name]: value }),
  });
  return (
    <FormDialog
      title={t('spelling.table')}
      ready={table.from.trim() !== table.to.trim()}
      run={() => changeSpelling({ tables: tables.toSpliced(index, 1, table) })}
      onClose={onClose}
      more={
        tables[index] && (
          <Button
            tone="quiet"
            label={t('spelling.remove')}
            onClick={() => remove.mutate({ tables: tables.toSpliced(index, 1) }, { onSuccess: onClose })}
          />
        )
      }
    >
      <div className="pair">
        <TextField {...field('from')} placeholder={t('spelling.main')} maxLength={60} />
        <TextField {...field('to')} placeholder={t('spelling.main')} maxLength={60} />
      </div>
      <TextArea {...field('rules')} className="written" rows={3} placeholder={'ʃ > sh\nk > qu / _ e i\n◌́ >'} />
      <small>{t('spelling.rulesText')}</small>
      <div className="actions">
        <FileButton label={t('spelling.fromFile')} accept=".txt,.csv,.tsv" onFile={read.mutate} />
      </div>
      <Trouble error={read.error ?? remove.error} />
      <div className="pair tried">
        <TextField label={t('spelling.try')} className="written" value={sample} onChange={setSample} />
        <output className="written" dir="auto">
          {tried(table.rules, sample)}
        </output>
      </div>
    </FormDialog>
  );
}
