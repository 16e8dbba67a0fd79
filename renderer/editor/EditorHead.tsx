import { ArrowLeft, BookOpen, Download, Pencil, ShieldCheck, Sparkles } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { useProject, useStartJob } from '../backend/queries.ts';
import { WhoHearsDialog } from '../guardianship/WhoHearsDialog.tsx';
import { languageName } from '../language/format.ts';
import { DetailsDialog } from '../library/DetailsDialog.tsx';
import { ExportDialog } from '../library/ExportDialog.tsx';
import { Marks } from '../library/RecordingRow.tsx';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { Heading } from '../parts/Screen.tsx';
import { AlignDialog } from './AlignDialog.tsx';
import { useDocument, useEditor } from './document.ts';
import { useOutbox } from './outbox.ts';
import type { Opened } from './RecordingScreen.tsx';

export function EditorHead({ entry }: { entry: Opened }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState<'details' | 'export' | 'draft' | 'align' | 'who'>();
  const close = () => setOpen(undefined);
  const { contact, models } = useProject();
  const { document } = useEditor();
  return (
    <header className="screen-head">
      <Link href="/library" className="button bare back" aria-label={t('editor.back')} title={t('editor.back')}>
        <ArrowLeft />
      </Link>
      <Heading>{entry.title}</Heading>
      <Marks entry={entry} />
      <Checked />
      <Saving />
      <div className="actions">
        {(entry.canDraft || (contact.some(whisperKnows) && models.contact.atHand)) && (
          <Button small icon={Sparkles} label={t('editor.draft')} onClick={() => setOpen('draft')} />
        )}
        {entry.canDraft && <Button bare icon={BookOpen} label={t('reading.match')} onClick={() => setOpen('align')} />}
        <Button bare icon={Pencil} label={t('details.heading')} onClick={() => setOpen('details')} />
        <Button bare icon={ShieldCheck} label={t('who.title')} onClick={() => setOpen('who')} />
        <Button bare icon={Download} label={t('export.title')} onClick={() => setOpen('export')} />
      </div>
      {open === 'details' && <DetailsDialog entry={entry} onClose={close} />}
      {open === 'export' && <ExportDialog only={[entry.id]} circle={entry.circle?.id} onClose={close} />}
      {open === 'who' && <WhoHearsDialog entry={entry} selected={document.selected} onClose={close} />}
      {open === 'align' && <AlignDialog id={entry.id} onClose={close} />}
      {open === 'draft' && (
        <Dialog title={t('editor.draft')} onClose={close} actions={<DraftButtons entry={entry} onStarted={close} />}>
          <p>{t('editor.draftText')}</p>
        </Dialog>
      )}
    </header>
  );
}

function Checked() {
  const { t } = useTranslation();
  const total = useDocument(({ segments }) => segments.length);
  const number = useDocument(({ segments }) => segments.filter(({ draft, text }) => text && !draft).length);
  return (
    total > 0 && (
      <span className="chip" data-stage={number < total ? 'empty' : 'corrected'}>
        {t('editor.progress', { number, total })}
      </span>
    )
  );
}

function Saving() {
  const { t } = useTranslation();
  const state = useOutbox(({ unsaved, trouble }) => (trouble ? 'unsaved' : unsaved ? 'saving' : 'saved'));
  return <small className={state === 'unsaved' ? 'bad' : undefined}>{t(`editor.${state}`)}</small>;
}

/** One for each language that can be drafted now. */
export function DraftButtons({ entry: { id, canDraft }, onStarted }: { entry: Opened; onStarted?(): void }) {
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
      {canDraft && button(project.language)}
      {project.models.contact.atHand &&
        project.contact.filter(whisperKnows).map((tag) => button(languageName(tag), tag))}
    </>
  );
}
