import { ArchiveRestore, FolderOpen, Library, Usb } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'wouter';
import icon from '../../resources/icon.svg';
import { api, ask } from '../backend/client.ts';
import { useAction, useAppState } from '../backend/queries.ts';
import { flush } from '../editor/outbox.ts';
import { contactOptions } from '../language/contact.ts';
import { languageOf } from '../language/i18n.ts';
import { Button } from '../parts/Button.tsx';
import { useFolderChooser } from '../parts/FolderChooser.tsx';
import { Select, TextField } from '../parts/fields.tsx';
import { Heading } from '../parts/Screen.tsx';
import { showTrouble } from '../parts/Toasts.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { LanguageChoice } from '../settings/LanguageChoice.tsx';
import { TextSizeChoice } from '../settings/TextSizeChoice.tsx';

export function Welcome({ title, text, children }: { title: string; text: string; children: ReactNode }) {
  return (
    <main className="welcome">
      <header>
        <img src={icon} alt="" />
        <Heading>{title}</Heading>
        <p>{text}</p>
        <LanguageChoice />
        <TextSizeChoice />
      </header>
      <div className="stack">{children}</div>
    </main>
  );
}

export function ProjectsScreen() {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const { preferences, startFailure, defaultPlace } = useAppState().data!;
  const open = useAction(async (folder: string) => {
    await flush(); // edits belong to the project that is open now
    await ask(api.project.$put({ json: { folder } }));
    navigate('/library');
  }, true);
  const [choose, chooser] = useFolderChooser(t('welcome.open'), open.mutate);
  const restore = useAction(async (backup: string) => {
    await flush();
    const { leftOut, failures } = await ask(api.restore.$post({ json: { backup, place: defaultPlace } }));
    const faults = [leftOut && t('backup.leftOut', { number: leftOut }), ...failures].filter(Boolean);
    if (faults.length) showTrouble(new Error(faults.join(' ')));
    navigate('/library');
  }, true);
  const [chooseBackup, backupChooser] = useFolderChooser(t('backup.restore'), restore.mutate);
  const join = useAction(async (stick: string) => {
    await flush();
    await ask(api.exchange.join.$post({ json: { stick, place: defaultPlace } }));
    navigate('/library');
  }, true);
  const [chooseStick, stickChooser] = useFolderChooser(t('exchange.join'), join.mutate);
  return (
    <Welcome title={t('welcome.title')} text={t('welcome.text')}>
      {preferences.projects.length > 0 && (
        <section className="card">
          <h2>{t('welcome.yours')}</h2>
          {preferences.projects.map(({ folder, language }) => (
            <button key={folder} type="button" className="known-project" onClick={() => open.mutate(folder)}>
              <Library />
              <bdi>{language}</bdi>
              <small>{folder}</small>
            </button>
          ))}
        </section>
      )}
      <Trouble error={open.error ?? restore.error ?? join.error ?? startFailure} />
      <NewProject />
      <Button tone="quiet" icon={FolderOpen} label={t('welcome.open')} onClick={choose} />
      <Button
        tone="quiet"
        icon={ArchiveRestore}
        label={t(restore.isPending ? 'jobs.starting' : 'backup.restore')}
        disabled={restore.isPending}
        onClick={chooseBackup}
      />
      <Button
        tone="quiet"
        icon={Usb}
        label={t(join.isPending ? 'jobs.starting' : 'exchange.join')}
        disabled={join.isPending}
        onClick={chooseStick}
      />
      {chooser}
      {backupChooser}
      {stickChooser}
    </Welcome>
  );
}

function NewProject() {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const state = useAppState().data!;
  const [language, setLanguage] = useState('');
  const [chosen, setContact] = useState<string>();
  const [place, setPlace] = useState(state.defaultPlace);
  const contact = chosen ?? languageOf(state);
  const [choose, chooser] = useFolderChooser(t('welcome.place'), setPlace);
  const create = useAction(async () => {
    await flush();
    await ask(api.projects.$post({ json: { language, contact: contact ? [contact] : [], place } }));
    navigate('/welcome');
  }, true);
  return (
    <>
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate();
        }}
      >
        <h2>{t('welcome.new')}</h2>
        <TextField
          label={t('welcome.language')}
          value={language}
          onChange={setLanguage}
          required
          pattern=".*\S.*"
          maxLength={100}
        />
        <Select
          label={t('welcome.contact')}
          value={contact}
          onChange={setContact}
          options={[...contactOptions(), ['', t('welcome.noContact')]]}
        />
        <div className="place">
          <small>{t('welcome.keptIn', { place })}</small>
          <Button small label={t('welcome.change')} onClick={choose} />
        </div>
        <Trouble error={create.error} />
        <Button type="submit" tone="primary" label={t('welcome.begin')} disabled={create.isPending} />
      </form>
      {chooser}
    </>
  );
}
