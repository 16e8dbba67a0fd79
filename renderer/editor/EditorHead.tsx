import { ArrowLeft, Download, Keyboard, Pencil, Sparkles } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import type { LibraryEntry } from '../../core/library/library.ts';
import { useProject, useStartJob } from '../backend/queries.ts';
import { languageName } from '../language/format.ts';
import { DetailsDialog } from '../library/DetailsDialog.tsx';
import { ExportDialog } from '../library/ExportDialog.tsx';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { Heading } from '../parts/Screen.tsx';
import { useOutbox } from './outbox.ts';
import { ShortcutsDialog } from './shortcuts.tsx';

export function EditorHead({ entry }: { entry: LibraryEntry }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState<'details' | 'export' | 'shortcuts' | 'draft'>();
  const close = () => setOpen(undefined);
  const { canDraft, contact, models } = useProject();
  return (
    <header className="screen-head">
      <Link href="/library" className="button bare back" aria-label={t('editor.back')} title={t('editor.back')}>
        <ArrowLeft />
      </Link>
      <Heading>{entry.title}</Heading>
      <Saving />
      <div className="actions">
        {(canDraft || (contact.length > 0 && models.contact.atHand)) && (
          <Button small icon={Sparkles} label={t('editor.draft')} onClick={() => setOpen('draft')} />
        )}
        <Button bare icon={Pencil} label={t('details.heading')} onClick={() => setOpen('details')} />
        <Button bare icon={Download} label={t('export.title')} onClick={() => setOpen('export')} />
        <Button bare icon={Keyboard} label={t('editor.shortcuts')} onClick={() => setOpen('shortcuts')} />
      </div>
      {open === 'details' && <DetailsDialog entry={entry} onClose={close} />}
      {open === 'export' && <ExportDialog only={[entry.id]} onClose={close} />}
      {open === 'shortcuts' && <ShortcutsDialog onClose={close} />}
      {open === 'draft' && (
        <Dialog title={t('editor.draft')} onClose={close} actions={<DraftButtons id={entry.id} onStarted={close} />}>
          <p>{t('editor.draftText')}</p>
        </Dialog>
      )}
    </header>
  );
}

function Saving() {
  const { t } = useTranslation();
  const state = useOutbox(({ unsaved, trouble }) => (trouble ? 'unsaved' : unsaved ? 'saving' : 'saved'));
  return <small className={state === 'unsaved' ? 'bad' : undefined}>{t(`editor.${state}`)}</small>;
}

/** One for each language that can be drafted now. */
export function DraftButtons({ id, onStarted }: { id: string; onStarted?(): void }) {
  const { t } = useTranslation();
  const project = useProject();
  const start = useStartJob();
  const button = (name: string, language?: string) => (
    <Button
      key={name}
      icon={Sparkles}
      label={t('editor.draftIn', { language: name })}
      onClick={() =>
        start.mutate({ kind: 'draft', recordings: [{ id, search: true }], language }, { onSettled: onStarted })
      }
    />
  );
  return (
    <>
      {project.canDraft && button(project.language)}
      {project.models.contact.atHand && project.contact.map((tag) => button(languageName(tag), tag))}
    </>
  );
}
