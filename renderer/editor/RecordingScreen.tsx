/** What opens for a recording: its protocol or a notice first, and then the editor, or for a listener only its words. */
import { CalendarClock, Flower2, LockKeyhole } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { byTime } from '../../core/formats/spans.ts';
import type { Shelved } from '../../core/library/library.ts';
import { ask, Refused, recordingApi } from '../backend/client.ts';
import { useProjectQuery } from '../backend/queries.ts';
import { LockButton } from '../guardianship/SignIn.tsx';
import { WhoHearsDialog } from '../guardianship/WhoHearsDialog.tsx';
import { day, dayOfYear } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { LongList } from '../parts/LongList.tsx';
import { PlayButton } from '../parts/PlayButton.tsx';
import { soundOf, stop, toggle } from '../parts/player.ts';
import { Empty, Screen } from '../parts/Screen.tsx';
import { showTrouble } from '../parts/Toasts.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { EditorScreen } from './EditorScreen.tsx';

export type Opened = Shelved & { prepared: boolean; canDraft: boolean };

export function RecordingScreen({ id, segment }: { id: string; segment?: string }) {
  const { t } = useTranslation();
  const { data: entry, error } = useProjectQuery(['recording', id], () => ask(recordingApi.$get({ param: { id } })));
  const [noticed, setNoticed] = useState(false);
  const [changing, setChanging] = useState(false);
  const back = (
    <Link href="/library" className="button">
      {t('editor.back')}
    </Link>
  );
  if (error instanceof Refused && error.reason === 'locked') {
    return (
      <Screen title={t('lock.locked')} className="fills">
        <Empty icon={LockKeyhole} title={t('lock.locked')} text={t('trouble.locked')}>
          <LockButton />
          {back}
        </Empty>
      </Screen>
    );
  }
  if (!entry || (error instanceof Refused && error.reason === 'gone')) return <Trouble error={error} />;
  if (entry.closed) {
    const { notBefore, season } = entry.protocol;
    const when = [
      notBefore && t('who.after', { date: day(notBefore) }),
      season && t('who.between', { from: dayOfYear(season.from), to: dayOfYear(season.to) }),
    ];
    return (
      <Screen title={entry.title} className="fills">
        <Empty icon={CalendarClock} title={t('who.closed')} text={when.filter(Boolean).join(' ')}>
          {back}
          {entry.role === 'keeper' && (
            <Button tone="quiet" label={t('welcome.change')} onClick={() => setChanging(true)} />
          )}
        </Empty>
        {changing && <WhoHearsDialog entry={entry} onClose={() => setChanging(false)} />}
      </Screen>
    );
  }
  if (entry.notices.length && !noticed) {
    return (
      <Screen title={t('hold.notice')} className="fills">
        <Empty icon={Flower2} title={t('hold.before')} text={entry.notices.join(' ')}>
          {back}
          <Button tone="primary" label={t('record.paused')} onClick={() => setNoticed(true)} />
        </Empty>
      </Screen>
    );
  }
  return entry.role === 'listener' ? <Listening entry={entry} /> : <EditorScreen entry={entry} segment={segment} />;
}

function Listening({ entry: { id, title, prepared } }: { entry: Opened }) {
  const { t } = useTranslation();
  const { data } = useProjectQuery(['segments', id], () =>
    ask(recordingApi.segments.$get({ param: { id }, query: { since: '0' } })),
  );
  useEffect(() => {
    ask(recordingApi.visit.$post({ param: { id }, json: { timed: false } })).catch(showTrouble);
    return stop;
  }, [id]);
  const button = (key: string, start: number, end: number) => (
    <PlayButton clip={key} onClick={() => toggle({ key, url: soundOf(id, prepared), start, end })} />
  );
  const segments = data?.segments.filter(({ deleted, draft, text }) => !deleted && !draft && text).sort(byTime) ?? [];
  return (
    <Screen title={title} className="fills" actions={button(id, 0, Infinity)}>
      <LongList items={segments} label={t('editor.segments')} rowHeight={78}>
        {(segment) => (
          <div className="hit">
            {button(segment.id, segment.start, segment.end)}
            <div dir="auto">
              <p className="written">{segment.text}</p>
              <p className="translation">{segment.translations.map(({ text }) => text).join(' · ')}</p>
            </div>
          </div>
        )}
      </LongList>
    </Screen>
  );
}
