import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSpeakers } from '../backend/queries.ts';
import { Select } from '../parts/fields.tsx';
import { SpeakerDialog } from './SpeakerDialog.tsx';

/** No name starts with a space. */
const someoneNew = ' new';

interface Props {
  label: string;
  speaker: string | null;
  /** What to call having no speaker. */
  nobody: string;
  /** Where someone new is kept. */
  circle?: string;
  onChange(speaker: string | null): void;
}

export function SpeakerSelect({ label, speaker, nobody, circle, onChange }: Props) {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  const names = new Set([...(useSpeakers().data ?? []).map(({ name }) => name), ...(speaker ? [speaker] : [])]);
  return (
    <>
      <Select
        unlabelled
        label={label}
        value={speaker ?? ''}
        onChange={(name) => (name === someoneNew ? setAdding(true) : onChange(name || null))}
        options={[['', nobody], ...[...names].map((name) => [name, name] as const), [someoneNew, t('people.add')]]}
      />
      {adding && <SpeakerDialog circle={circle} onClose={() => setAdding(false)} onSaved={onChange} />}
    </>
  );
}
