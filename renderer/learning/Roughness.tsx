import { useTranslation } from 'react-i18next';
import { duration } from '../language/format.ts';

const steadyFrom = 100; // seconds

/** A score from a handful of sentences can be far from what new recordings will get. */
export function Roughness({ seconds }: { seconds: number }) {
  const { t } = useTranslation();
  return seconds < steadyFrom && <small>{t('learning.rough', { time: duration(seconds) })}</small>;
}
