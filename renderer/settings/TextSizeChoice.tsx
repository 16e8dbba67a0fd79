import { useTranslation } from 'react-i18next';
import { usePreferences } from '../backend/queries.ts';
import { Choice } from '../parts/fields.tsx';

export function TextSizeChoice() {
  const { t } = useTranslation();
  const [preferences, change] = usePreferences();
  return (
    <Choice
      label={t('settings.textSize')}
      value={preferences.textSize ?? 'normal'}
      onChange={(textSize) => change({ textSize })}
      options={(['normal', 'large', 'largest'] as const).map((size) => [size, t(`settings.${size}`)])}
    />
  );
}
