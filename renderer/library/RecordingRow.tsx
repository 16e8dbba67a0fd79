import { CalendarClock, Flag, Flower2, LockKeyhole, Pencil, ShieldCheck, Trash2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { genreName } from '../../core/library/genres.ts';
import type { LibraryEntry, Shelved } from '../../core/library/library.ts';
import { ask, recordingApi } from '../backend/client.ts';
import { clock, day, percent } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { showToast, showTrouble } from '../parts/Toasts.tsx';

const segmented = ({ empty, draft, corrected, reviewed }: LibraryEntry) => empty + draft + corrected + reviewed || 1;

/** Of the time that has been cut into segments. Rounded down, so that 100% means all of it. */
export const checkedShare = (entry: LibraryEntry) =>
  Math.floor((100 * (entry.corrected + entry.reviewed)) / segmented(entry) + 1e-6) / 100;

export const setBinned = (id: string, binned: boolean) => ask(recordingApi.$patch({ param: { id }, json: { binned } }));

export function Marks({ entry: { circle, closed, notices } }: { entry: Shelved }) {
  const { t } = useTranslation();
  return (
    <>
      {circle && (
        <span className="chip circle">
          <LockKeyhole />
          <bdi>{circle.name}</bdi>
        </span>
      )}
      {closed && (
        <span className="chip" data-stage="draft">
          <CalendarClock />
          {t('who.closed')}
        </span>
      )}
      {notices.length > 0 && (
        <span className="chip" data-stage="draft">
          <Flower2 />
          {t('hold.notice')}
        </span>
      )}
    </>
  );
}

export function RecordingRow({ entry, onOpen }: { entry: Shelved; onOpen(dialog: 'details' | 'who'): void }) {
  const { t } = useTranslation();
  const { id, title, speakers, date, place, dialect, genre, flags } = entry;
  const about = [speakers.join(', '), day(date), genreName(genre, t), place, dialect].filter(Boolean);
  const checked = entry.corrected + entry.reviewed > 0;
  const bin = () =>
    setBinned(id, true).then(
      () => showToast(t('bin.moved', { title }), () => setBinned(id, false).catch(showTrouble)),
      showTrouble,
    );
  return (
    <div className="recording">
      <Link href={`/recordings/${id}`}>
        <bdi className="name">{title}</bdi>
        <small>{[clock(entry.duration), ...about].join(' · ')}</small>
      </Link>
      <Marks entry={entry} />
      {flags > 0 && (
        <span className="chip flagged" title={t('filter.flagged')}>
          <Flag aria-label={t('filter.flagged')} />
          {flags}
        </span>
      )}
      <div className="done">
        <span className="stages">
          {(['reviewed', 'corrected', 'draft'] as const).map((stage) => (
            <span key={stage} data-stage={stage} style={{ width: `${(100 * entry[stage]) / segmented(entry)}%` }} />
          ))}
        </span>
        <small>
          {checked
            ? t('library.checked', { share: percent(checkedShare(entry)) })
            : t(entry.draft ? 'stage.draft' : 'stage.empty')}
        </small>
      </div>
      <fieldset className="actions" disabled={entry.role === 'listener'}>
        <Button icon={ShieldCheck} bare label={t('who.of', { title })} onClick={() => onOpen('who')} />
        <Button icon={Pencil} bare label={t('details.of', { title })} onClick={() => onOpen('details')} />
        <Button icon={Trash2} bare label={t('bin.move', { title })} onClick={bin} />
      </fieldset>
    </div>
  );
}
