import { AudioLines, Plus } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { conversion } from '../../core/spelling/spellings.ts';
import { ask, recordingApi } from '../backend/client.ts';
import { changes, isActive, useJobs, usePreferences, useProject } from '../backend/queries.ts';
import { LongList } from '../parts/LongList.tsx';
import { Palette } from '../parts/Palette.tsx';
import { soundOf, stop } from '../parts/player.ts';
import { Empty } from '../parts/Screen.tsx';
import { showTrouble } from '../parts/Toasts.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { Document, type Editor, EditorContext, useDocument } from './document.ts';
import { DraftButtons, EditorHead } from './EditorHead.tsx';
import { flush, useOutbox } from './outbox.ts';
import type { Opened } from './RecordingScreen.tsx';
import { SegmentRow } from './SegmentRow.tsx';
import { CommandButton, KeyHints, useShortcuts } from './shortcuts.tsx';
import { Toolbar } from './Toolbar.tsx';
import { Timeline } from './timeline/Timeline.tsx';
import { Voices } from './Voices.tsx';

export function EditorScreen({ entry, segment }: { entry: Opened; segment?: string }) {
  const { id } = entry;
  const circle = entry.circle?.id;
  const [document] = useState(() => new Document(id));
  // biome-ignore lint/correctness/useExhaustiveDependencies: in another vault, its listening copy is made anew
  useEffect(() => {
    // Where it has been locked or closed, the screen around this one says so.
    const refresh = () =>
      document.refresh().catch((error) => /^(locked|closed)$/.test(error.reason) || showTrouble(error));
    refresh().then(() => {
      // Work goes on where it is most needed: at the first segment that nobody has checked.
      const { segments } = document.state;
      document.select(segment ?? (segments.find(({ draft, text }) => draft || !text) ?? segments[0])?.id, {});
      ask(recordingApi.visit.$post({ param: { id }, json: { timed: true } })).catch(showTrouble);
    });
    const topics = [`recording ${id}`, 'project'];
    for (const topic of topics) changes.addEventListener(topic, refresh);
    return () => {
      for (const topic of topics) changes.removeEventListener(topic, refresh);
      flush();
      stop();
    };
  }, [document, id, segment, circle]);
  return <OpenRecording document={document} entry={entry} />;
}

function OpenRecording({ document, entry }: { document: Document; entry: Opened }) {
  const { id, duration, prepared, speakers, canDraft, spelling } = entry;
  const { hideDrafts = false, alsoIn } = usePreferences()[0];
  const speaker = speakers.length === 1 ? speakers[0]! : null;
  const circle = entry.circle?.id;
  const { tag, contact, spelling: rules } = useProject();
  const editor = useMemo<Editor>(
    () => ({
      document,
      url: soundOf(id, prepared),
      duration,
      hideDrafts,
      spelling,
      respelled: alsoIn == null || alsoIn === spelling ? undefined : conversion(rules, spelling, alsoIn),
      speaker,
      circle,
      canDraft,
      languages: [tag, ...contact],
    }),
    [document, id, prepared, duration, hideDrafts, speaker, circle, canDraft, tag, contact, spelling, rules, alsoIn],
  );
  useShortcuts(editor);
  return (
    <EditorContext value={editor}>
      <div className="screen fills editor">
        <EditorHead entry={entry} />
        <Timeline prepared={prepared} />
        <Toolbar />
        <Voices />
        <Trouble error={useOutbox(({ trouble }) => trouble)} />
        <Segments entry={entry} />
        <div className="actions">
          <Palette />
          <KeyHints />
        </div>
      </div>
    </EditorContext>
  );
}

function Segments({ entry }: { entry: Opened }) {
  const { t } = useTranslation();
  const { loaded, segments, selected } = useDocument((state) => state);
  const { id, canDraft } = entry;
  const coming = useJobs().some(
    (job) => isActive(job) && job.task.kind === 'draft' && job.task.recordings.some((own) => own.id === id),
  );
  if (loaded && !segments.length) {
    return (
      <Empty
        icon={AudioLines}
        title={t(coming ? 'editor.coming' : 'editor.empty')}
        text={t(canDraft ? 'editor.emptyText' : 'editor.emptyByHand')}
      >
        <CommandButton command="add" icon={Plus} tone="primary" />
        {!coming && <DraftButtons entry={entry} />}
      </Empty>
    );
  }
  return (
    <LongList items={segments} label={t('editor.segments')} rowHeight={78} current={selected}>
      {(segment) => <SegmentRow segment={segment} selected={segment.id === selected} />}
    </LongList>
  );
}
