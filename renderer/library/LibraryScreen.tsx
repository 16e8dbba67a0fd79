import { FolderOpen, HardDriveDownload, Library, Mic, Search, Sprout, Trash2, Upload } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import type { LibraryEntry, Shelved } from '../../core/library/library.ts';
import { isActive, useJobs, useLearning, useLibrary, useProject } from '../backend/queries.ts';
import { WhoHearsDialog } from '../guardianship/WhoHearsDialog.tsx';
import { duration } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Select, TextField } from '../parts/fields.tsx';
import { LongList } from '../parts/LongList.tsx';
import { Empty, Screen } from '../parts/Screen.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { DetailsDialog } from './DetailsDialog.tsx';
import { useImport } from './ImportDialog.tsx';
import { matching } from './matching.ts';
import { checkedShare, RecordingRow } from './RecordingRow.tsx';

const collator = new Intl.Collator(undefined, { numeric: true });
const orders = {
  newest: () => 0,
  title: (a, b) => collator.compare(a.title, b.title),
  date: (a, b) => collator.compare(b.date, a.date),
  speaker: (a, b) => collator.compare(a.speakers.join(), b.speakers.join()),
  length: (a, b) => b.duration - a.duration,
  progress: (a, b) => checkedShare(a) - checkedShare(b),
} satisfies Record<string, (a: LibraryEntry, b: LibraryEntry) => number>;

const filters = {
  all: () => true,
  unwritten: (entry) => entry.draft + entry.corrected + entry.reviewed === 0,
  drafts: (entry) => entry.draft > 0,
  unreviewed: (entry) => entry.corrected > 0,
  flagged: (entry) => entry.flags > 0,
} satisfies Record<string, (entry: LibraryEntry) => boolean>;

const keysOf = <T extends object>(table: T) => Object.keys(table) as (keyof T)[];

export function LibraryScreen() {
  const { t } = useTranslation();
  const { data, error } = useLibrary();
  const kept = useMemo(() => data?.filter(({ binned }) => !binned), [data]);
  const importing = useImport();
  const coming = useJobs().some((job) => job.task.kind === 'import' && isActive(job));
  const bring = (
    <>
      <Button icon={Upload} label={t('library.files')} onClick={importing.chooseFiles} />
      <Button icon={FolderOpen} label={t('library.folder')} onClick={importing.chooseFolder} />
    </>
  );
  const actions = (
    <>
      {!!kept?.length && bring}
      {data?.some(({ binned }) => binned) && (
        <Link href="/bin" className="button quiet">
          <Trash2 />
          {t('bin.title')}
        </Link>
      )}
    </>
  );
  return (
    <>
      <Screen title={t('nav.library')} actions={actions} className="fills" {...importing.dropZone}>
        <Trouble error={error} />
        {kept?.length === 0 && coming && (
          <Empty icon={Upload} title={t('library.coming')} text={t('library.comingText')} />
        )}
        {kept?.length === 0 && !coming && (
          <Empty icon={Library} title={t('library.empty')} text={t('library.emptyText')}>
            <Link href="/record" className="button primary">
              <Mic />
              {t('library.record')}
            </Link>
            {bring}
          </Empty>
        )}
        {!!kept?.length && <Recordings all={kept} />}
      </Screen>
      {importing.parts}
    </>
  );
}

function Recordings({ all }: { all: Shelved[] }) {
  const { t } = useTranslation();
  const [words, setWords] = useState('');
  const [filter, setFilter] = useState<keyof typeof filters>('all');
  const [order, setOrder] = useState<keyof typeof orders>('newest');
  const [open, setOpen] = useState<{ dialog: 'details' | 'who'; entry: Shelved }>();
  const close = () => setOpen(undefined);
  const { backupDue } = useProject();
  const shown = useMemo(
    () => matching(all, words, t).filter(filters[filter]).sort(orders[order]),
    [all, words, filter, order, t],
  );
  const time = duration(shown.reduce((sum, entry) => sum + entry.duration, 0));
  return (
    <>
      {backupDue && (
        <Link href="/guardianship/backup" className="notice">
          <HardDriveDownload />
          {t(`backup.${backupDue}`)}
        </Link>
      )}
      {useLearning().data?.suggested && (
        <Link href="/learning" className="nudge">
          <Sprout />
          {t('learning.suggested')}
        </Link>
      )}
      <div className="filters">
        <TextField unlabelled label={t('library.filter')} value={words} onChange={setWords} />
        <Select
          unlabelled
          label={t('library.show')}
          value={filter}
          onChange={setFilter}
          options={keysOf(filters).map((key) => [key, t(`filter.${key}`)])}
        />
        <Select
          unlabelled
          label={t('library.order')}
          value={order}
          onChange={setOrder}
          options={keysOf(orders).map((key) => [key, t(`order.${key}`)])}
        />
      </div>
      {shown.length ? (
        <LongList items={shown} label={t('nav.library')} rowHeight={82}>
          {(entry) => <RecordingRow entry={entry} onOpen={(dialog) => setOpen({ dialog, entry })} />}
        </LongList>
      ) : (
        <Empty icon={Search} title={t('library.none')} text={t('library.noneText')} />
      )}
      <small role="status">{t('library.total', { number: shown.length, time })}</small>
      {open?.dialog === 'details' && <DetailsDialog entry={open.entry} onClose={close} />}
      {open?.dialog === 'who' && <WhoHearsDialog entry={open.entry} onClose={close} />}
    </>
  );
}
