/** What the selected segment shows beyond its text. */
import { Check, CheckCheck, Flag, History, Merge, Scissors, Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useProject, useSpeakers, useStartJob } from '../backend/queries.ts';
import { languageName } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { plainTyping, Select } from '../parts/fields.tsx';
import { SpeakerDialog } from '../people/SpeakerDialog.tsx';
import { type Segment, useEditor } from './document.ts';
import { HistoryDialog } from './HistoryDialog.tsx';
import { flush } from './outbox.ts';
import { CommandButton } from './shortcuts.tsx';

export function SegmentNotes({ segment: { id, translations, comment } }: { segment: Segment }) {
  const { t } = useTranslation();
  const { document } = useEditor();
  const [contact = null] = useProject().contact;
  const shown = translations.length ? translations : [{ language: contact, text: '' }];
  const note = (label: string, value: string, onChange: (text: string) => void, key = label) => (
    <textarea
      key={key}
      {...plainTyping}
      className="note"
      rows={1}
      maxLength={100_000}
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
  const translate = (i: number) => (text: string) => {
    const changed = shown.with(i, { ...shown[i]!, text });
    document.change([{ id, translations: changed.some((own) => own.text) ? changed : [] }], `${id} translation ${i}`);
  };
  return (
    <>
      {shown.map(({ language, text }, i) =>
        note(
          language ? t('editor.translationIn', { language: languageName(language) }) : t('import.translation'),
          text,
          translate(i),
          `${i}`,
        ),
      )}
      {note(t('editor.comment'), comment, (text) => document.change([{ id, comment: text }], `${id} comment`))}
    </>
  );
}

/** No name starts with a space. */
const someoneNew = ' new';

export const SegmentTools = memo(
  ({ id, speaker, language, flagged }: Pick<Segment, 'id' | 'speaker' | 'language' | 'flagged'>) => {
    const { t } = useTranslation();
    const { document, circle, canDraft } = useEditor();
    const project = useProject();
    const [open, setOpen] = useState<'history' | 'speaker'>();
    const names = new Set([...(useSpeakers().data ?? []).map(({ name }) => name), ...(speaker ? [speaker] : [])]);
    const other = language === project.tag ? '' : (language ?? '');
    const tags = new Set([...project.contact, ...(other ? [other] : [])]);
    const setSpeaker = (name: string) => document.change([{ id, speaker: name || null }]);
    const start = useStartJob();
    async function setLanguage(tag: string) {
      const { draft, text } = document.selected!;
      document.change([{ id, language: tag || (project.tag === 'und' ? null : project.tag) }]);
      if ((text && !draft) || !(tag ? project.models.contact.atHand : canDraft)) return;
      await flush();
      start.mutate({ kind: 'draft', recordings: [{ id: document.id, search: false }], language: tag || undefined });
    }
    return (
      <div className="tools">
        <Select
          unlabelled
          label={t('editor.speaker')}
          value={speaker ?? ''}
          onChange={(name) => (name === someoneNew ? setOpen('speaker') : setSpeaker(name))}
          options={[
            ['', t('editor.noSpeaker')],
            ...[...names].map((name) => [name, name] as const),
            [someoneNew, t('people.add')],
          ]}
        />
        <Select
          unlabelled
          label={t('editor.language')}
          value={other}
          onChange={setLanguage}
          options={[['', project.language], ...[...tags].map((tag) => [tag, languageName(tag)] as const)]}
        />
        <span className="gap" />
        <CommandButton command="flag" bare icon={Flag} aria-pressed={flagged} />
        <CommandButton command="split" bare icon={Scissors} />
        <CommandButton command="merge" bare icon={Merge} />
        <CommandButton command="remove" bare icon={Trash2} />
        <Button bare icon={History} label={t('history.title')} onClick={() => setOpen('history')} />
        <CommandButton command="review" bare icon={CheckCheck} />
        <CommandButton command="check" small icon={Check} />
        {open === 'history' && <HistoryDialog id={id} onClose={() => setOpen(undefined)} />}
        {open === 'speaker' && (
          <SpeakerDialog circle={circle} onClose={() => setOpen(undefined)} onSaved={setSpeaker} />
        )}
      </div>
    );
  },
);
