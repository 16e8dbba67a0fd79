import { Mic, Pause, Square, TriangleAlert, Users } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useProject, useSpeakers } from '../backend/queries.ts';
import { PlaceChoice } from '../guardianship/places.tsx';
import { LockButton } from '../guardianship/SignIn.tsx';
import { clock, moment, today } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Heading, Screen } from '../parts/Screen.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { Avatar, photoUrl } from '../people/Avatar.tsx';
import { SpeakerGrid } from '../people/SpeakerGrid.tsx';
import { BigButton } from './BigButton.tsx';
import { ListenBack } from './ListenBack.tsx';
import { ChooseText, LineButtons, Prompt } from './Reading.tsx';
import { finishRecording, pauseRecording, record, resetRecorder, useIsShut, useRecorder } from './recorder.ts';

/** A double click, or a key held down, would begin a take and end it at once. */
function pressOnce(event: MouseEvent | KeyboardEvent): void {
  const isRepeat = 'repeat' in event ? event.repeat && event.key === 'Enter' : event.detail > 1;
  if (!isRepeat || !(event.target as Element).closest('button, a')) return;
  event.preventDefault();
  event.stopPropagation();
}

export function RecordScreen() {
  const { t } = useTranslation();
  const name = useRecorder(({ speaker }) => speaker);
  const circle = useRecorder((state) => state.circle);
  const saved = useRecorder(({ phase }) => phase === 'saved');
  const speaker = useSpeakers().data?.find((own) => own.name === name);
  useEffect(() => () => resetRecorder(), []);
  if (name === undefined) {
    return (
      <Screen title={t('record.who')}>
        <p className="lead">{t('record.pick')}</p>
        <WhoWillHear />
        <SpeakerGrid
          circle={circle || undefined}
          onPick={(picked) => resetRecorder(picked.name)}
          onAdded={resetRecorder}
        />
      </Screen>
    );
  }
  return (
    <div className="studio" onMouseDownCapture={pressOnce} onClickCapture={pressOnce} onKeyDownCapture={pressOnce}>
      <header>
        <Avatar name={name} url={speaker && photoUrl(speaker)} />
        <Heading>{name}</Heading>
      </header>
      {saved ? <ListenBack name={name} /> : <Take name={name} />}
    </div>
  );
}

function WhoWillHear() {
  const { t } = useTranslation();
  const { circles, lockedCircles } = useProject();
  const circle = useRecorder((state) => state.circle);
  const choose = (own: string) => useRecorder.setState({ circle: own });
  if (useIsShut()) {
    return (
      <div className="notice">
        <p className="grows">{t('record.shut')}</p>
        <LockButton />
        <Button tone="quiet" label={t('record.openly')} onClick={() => choose('')} />
      </div>
    );
  }
  if (!circles.length && lockedCircles) return <p className="lead">{t('who.willBeOpen')}</p>;
  return <PlaceChoice label={t('who.may')} needed="worker" value={circle} onChange={choose} />;
}

function Take({ name }: { name: string }) {
  const { t } = useTranslation();
  const { phase, seconds, level, warning, trouble, script } = useRecorder();
  const begin = () => {
    const now = new Date();
    record({ title: t('record.title', { name, time: moment(now) }), speakers: [name], date: today(now) });
  };
  const isShut = useIsShut();
  const stopping = phase === 'recording' || phase === 'saving';
  const alarm = trouble ? 'unsaved' : warning;
  // From −54 dB to full scale.
  const loudness = Math.max(0, Math.min(1, 1 + Math.log10(level) / 2.7));
  return (
    <>
      {script && <Prompt {...script} />}
      {script && phase === 'recording' ? (
        <LineButtons {...script} />
      ) : (
        <BigButton
          phase={phase}
          icon={stopping ? Square : Mic}
          label={t(`record.${phase as Exclude<typeof phase, 'saved'>}`)}
          disabled={phase === 'saving' || (phase === 'idle' && isShut)}
          onClick={stopping ? finishRecording : begin}
        />
      )}
      <div className="state" role="alert">
        {alarm && (
          <p className="warning">
            <TriangleAlert />
            {t(`record.${alarm}`)}
          </p>
        )}
        {!alarm && phase === 'idle' && <p>{t(script ? 'reading.press' : 'record.press')}</p>}
        {!alarm && phase === 'recording' && <p className="live">{t('record.speak')}</p>}
        {!alarm && phase === 'paused' && (
          <p className="warning">
            <Pause />
            {t('record.waiting')}
          </p>
        )}
      </div>
      {phase === 'idle' ? (
        <WhoWillHear />
      ) : (
        <div className="gauges">
          <p className="timer" role="timer">
            {clock(seconds)}
          </p>
          <meter
            value={phase === 'recording' ? loudness : 0}
            high={0.97}
            optimum={0.5}
            aria-label={t('record.level')}
          />
        </div>
      )}
      <Trouble error={trouble} />
      {trouble && isShut && <LockButton />}
      <div className="actions">
        {phase === 'idle' && <ChooseText />}
        {phase === 'idle' && <Button icon={Users} label={t('record.someoneElse')} onClick={() => resetRecorder()} />}
        {phase === 'recording' && <Button icon={Pause} label={t('common.pause')} onClick={pauseRecording} />}
        {(phase === 'paused' || (script && phase === 'recording')) && (
          <Button icon={Square} label={t('record.recording')} onClick={finishRecording} />
        )}
      </div>
    </>
  );
}
