import { Download, Languages } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { api, ask } from '../backend/client.ts';
import { useAction, usePreferences, useProject, useVocabulary } from '../backend/queries.ts';
import { duration } from '../language/format.ts';
import { ExportDialog } from '../library/ExportDialog.tsx';
import { Button } from '../parts/Button.tsx';
import { Check, Choice, TextField } from '../parts/fields.tsx';
import { Screen } from '../parts/Screen.tsx';
import { ModelsCard } from '../welcome/ModelsCard.tsx';
import { ContactLanguages } from './ContactLanguages.tsx';
import { Devices } from './Devices.tsx';
import { LanguageChoice } from './LanguageChoice.tsx';
import { ModelChoice } from './ModelChoice.tsx';
import { TextSizeChoice } from './TextSizeChoice.tsx';

export function SettingsScreen() {
  const { t } = useTranslation();
  const project = useProject();
  const [preferences, change] = usePreferences();
  const [author, setAuthor] = useState(preferences.author);
  const [letters, setLetters] = useState(project.letters);
  const [exporting, setExporting] = useState(false);
  const saveLetters = useAction(() => ask(api.project.$patch({ json: { letters } })));
  const { language } = project;
  return (
    <Screen title={t('nav.settings')} className="narrow">
      <section className="card">
        <h2>{t('settings.you')}</h2>
        <TextField
          label={t('settings.author')}
          hint={t('settings.authorHint')}
          value={author}
          maxLength={200}
          onChange={setAuthor}
          onBlur={() => change({ author })}
        />
        <TextSizeChoice />
        <Choice
          label={t('settings.theme')}
          value={preferences.theme ?? 'system'}
          onChange={(theme) => change({ theme })}
          options={(['system', 'light', 'dark'] as const).map((theme) => [theme, t(`settings.${theme}`)])}
        />
        {project.people.length > 0 && (
          <Choice
            label={t('lock.idle')}
            value={`${preferences.idleMinutes}`}
            onChange={(minutes) => change({ idleMinutes: Number(minutes) })}
            options={[2, 10, 30].map((minutes) => [`${minutes}`, duration(60 * minutes)])}
          />
        )}
        <LanguageChoice />
        {Object.keys(project.interface.words).length > 0 && (
          <Check
            label={t('settings.ownWords', { language })}
            value={preferences.ownWords !== false}
            onChange={(ownWords) => change({ ownWords })}
          />
        )}
        <div className="actions">
          <Link href="/translate" className="button">
            <Languages />
            {t('translate.title', { language })}
          </Link>
        </div>
      </section>
      <section className="card">
        <h2>{t('settings.project')}</h2>
        <TextField
          label={t('letters.title')}
          hint={t('letters.hint')}
          className="written"
          placeholder={useVocabulary()?.letters.join(' ')}
          value={letters}
          maxLength={1000}
          onChange={setLetters}
          onBlur={() => saveLetters.mutate()}
        />
        <ContactLanguages />
        <small>{t('welcome.keptIn', { place: project.folder })}</small>
        <div className="actions">
          <Button icon={Download} label={t('export.all')} onClick={() => setExporting(true)} />
          <Link href="/projects" className="button">
            {t('nav.projects')}
          </Link>
        </div>
      </section>
      <ModelsCard />
      <ModelChoice />
      <Devices />
      {exporting && <ExportDialog onClose={() => setExporting(false)} />}
    </Screen>
  );
}
