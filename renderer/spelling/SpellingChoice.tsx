import { useTranslation } from 'react-i18next';
import { conversion, spellingNames } from '../../core/spelling/spellings.ts';
import { useProject } from '../backend/queries.ts';
import { Select } from '../parts/fields.tsx';

interface Props {
  label: string;
  unlabelled?: boolean;
  /** The words for choosing no spelling, where that can be done. */
  none?: string;
  /** Only the others that this one can be turned into. */
  from?: string;
  value: string | undefined;
  onChange(name: string | undefined): void;
}

/** It shows nothing where there is nothing to choose. */
export function SpellingChoice({ none, from, value, onChange, ...field }: Props) {
  const { t } = useTranslation();
  const { spelling } = useProject();
  const all = [...new Set([...spellingNames(spelling), value ?? ''])];
  const names = all.filter((name) => from === undefined || (name !== from && conversion(spelling, from, name)));
  if (all.length < 2 || !names.length) return null;
  const options = names.map((name, i) => [`${i}`, name || t('spelling.main')] as const);
  return (
    <Select
      {...field}
      value={`${value === undefined ? -1 : names.indexOf(value)}`}
      onChange={(i) => onChange(names[Number(i)])}
      options={none ? [['-1', none], ...options] : options}
    />
  );
}
