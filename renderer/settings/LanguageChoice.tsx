import { useTranslation } from 'react-i18next';
import { usePreferences } from '../backend/queries.ts';
import { bundled, type Language, languageOf } from '../language/i18n.ts';
import { Choice } from '../parts/fields.tsx';

export function LanguageChoice() {
  const { t } = useTranslation();
  const [preferences, change] = usePreferences();
  const value = languageOf({ preferences });
  const options = (Object.keys(bundled) as Language[]).map(
    (tag) => [tag, bundled[tag]['settings.languageName']] as const,
  );
  return (
    <div className="field">
      <Choice
        label={t('settings.language')}
        value={value}
        options={options}
        onChange={(language) => change({ language })}
      />
      {value !== 'en' && <small>{t('settings.modelTranslated')}</small>}
    </div>
  );
}
