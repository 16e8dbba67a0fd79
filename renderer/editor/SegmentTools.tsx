/** What the selected segment shows beyond its text. */
import { Check, CheckCheck, Ear, Flag, History, Merge, Scissors, Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { useProject, useStartJob } from '../backend/queries.ts';
import { languageName } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { plainTyping, Select } from '../parts/fields.tsx';
import { SpeakerSelect } from '../people/SpeakerSelect.tsx';
import { type Segment, useEditor } from './document.ts';
import { HistoryDialog } from './HistoryDialog.tsx';
import { OtherTakes } from './OtherTakes.tsx';
import { flush } from './outbox.ts';
import { CommandButton } from './shortcuts.tsx';
import { WordLanguage } from './WordLanguage.tsx';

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

export const SegmentTools = memo(
  ({ id, speaker, language, flagged }: Pick<Segment, 'id' | 'speaker' | 'language' | 'flagged'>) => {
    const { t } = useTranslation();
    const { document, circle, canDraft } = useEditor();
    const project = useProject();
    const [open, setOpen] = useState<'history' | 'takes'>();
    const other = language === project.tag ? '' : (language ?? '');
    const tags = new Set([...project.contact, ...(other ? [other] : [])]);
    const start = useStartJob();
    async function setLanguage(tag: string) {
      const { draft, text } = document.selected!;
      document.change([{ id, language: tag || (project.tag === 'und' ? null : project.tag) }]);
      if ((text && !draft) || !(tag && whisperKnows(tag) ? project.models.contact.atHand : canDraft)) return;
      await flush();
      start.mutate({ kind: 'draft', recordings: [{ id: document.id, search: false }], language: tag || undefined });
    }
    return (
      <div className="tools">
        <SpeakerSelect
          label={t('editor.speaker')}
          nobody={t('editor.noSpeaker')}
          speaker={speaker}
          circle={circle}
          onChange={(name) => document.change([{ id, speaker: name }])}
        />
        <Select
          unlabelled
          label={t('editor.language')}
          value={other}
          onChange={setLanguage}
          options={[['', project.language], ...[...tags].map((tag) => [tag, languageName(tag)] as const)]}
        />
        <WordLanguage />
        <span className="gap" />
        <Button bare icon={Ear} label={t('editor.takes')} onClick={() => setOpen('takes')} />
        <CommandButton command="flag" bare icon={Flag} aria-pressed={flagged} />
        <CommandButton command="split" bare icon={Scissors} />
        <CommandButton command="merge" bare icon={Merge} />
        <CommandButton command="remove" bare icon={Trash2} />
        <Button bare icon={History} label={t('history.title')} onClick={() => setOpen('history')} />
        <CommandButton command="review" bare icon={CheckCheck} />
        <CommandButton command="check" small icon={Check} />
        {open === 'takes' && <OtherTakes onClose={() => setOpen(undefined)} />}
        {open === 'history' && <HistoryDialog id={id} onClose={() => setOpen(undefined)} />}
      </div>
    );
  },
);
