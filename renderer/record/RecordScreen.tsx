import { Check, Mic, Pause, Play, Square, TriangleAlert } from 'lucide-react';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { useLibrary, useProject, useSpeakers } from '../backend/queries.ts';
import { PlaceChoice } from '../guardianship/places.tsx';
import { LockButton } from '../guardianship/SignIn.tsx';
import { clock, moment, today } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { soundOf, stop, toggle, useIsPlaying } from '../parts/player.ts';
import { Heading, Screen } from '../parts/Screen.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { Avatar, photoUrl } from '../people/Avatar.tsx';
import { SpeakerGrid } from '../people/SpeakerGrid.tsx';
import { ChooseText, LineButtons, Prompt } from './Reading.tsx';
import { finishRecording, pauseRecording, record, resetRecorder, useRecorder } from './recorder.ts';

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
    <div className="studio">
      <header>
        <Avatar name={name} url={speaker && photoUrl(speaker)} />
        <Heading>{name}</Heading>
      </header>
      {saved ? <ListenBack name={name} /> : <Take name={name} />}
    </div>
  );
}

/** Whether the circle that was chosen has been locked since. */
function useIsShut(): boolean {
  const circle = useRecorder((state) => state.circle);
  return !useProject().circles.some(({ id }) => id === circle) && !!circle;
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
  if (!circles.length && lockedCircles) return <small>{t('who.willBeOpen')}</small>;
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
  // From −54 dB to full scale.
  const loudness = Math.max(0, Math.min(1, 1 + Math.log10(level) / 2.7));
  return (
    <>
      {script && <Prompt {...script} />}
      {script && phase === 'recording' ? (
        <LineButtons {...script} />
      ) : (
        <button
          type="button"
          className="big-button"
          data-phase={phase}
          disabled={phase === 'saving' || (phase === 'idle' && isShut)}
          onClick={stopping ? finishRecording : begin}
        >
          {stopping ? <Square /> : <Mic />}
          {t(`record.${phase as Exclude<typeof phase, 'saved'>}`)}
        </button>
      )}
      {phase === 'idle' ? (
        <>
          <p className="lead">{t(script ? 'reading.press' : 'record.press')}</p>
          <WhoWillHear />
        </>
      ) : (
        <>
          <p className="timer" role="timer">
            {clock(seconds)}
          </p>
          <meter value={loudness} high={0.97} optimum={0.5} aria-label={t('record.level')} />
        </>
      )}
      <div className="warnings" role="alert">
        {warning && (
          <p className="warning">
            <TriangleAlert />
            {t(`record.${warning}`)}
          </p>
        )}
        {trouble && <p className="warning">{t('record.unsaved')}</p>}
      </div>
      <Trouble error={trouble} />
      {trouble && isShut && <LockButton />}
      <div className="actions">
        {phase === 'idle' && <ChooseText />}
        {phase === 'idle' && <Button tone="quiet" label={t('record.someoneElse')} onClick={() => resetRecorder()} />}
        {phase === 'recording' && <Button icon={Pause} label={t('common.pause')} onClick={pauseRecording} />}
        {(phase === 'paused' || (script && phase === 'recording')) && (
          <Button icon={Square} label={t('record.recording')} onClick={finishRecording} />
        )}
      </div>
    </>
  );
}

function ListenBack({ name }: { name: string }) {
  const { t } = useTranslation();
  const id = useRecorder(({ recordingId }) => recordingId!);
  const recording = useLibrary().data?.find((own) => own.id === id);
  const playing = useIsPlaying(id);
  const isShut = useIsShut();
  useEffect(() => stop, []);
  return (
    <>
      <button
        type="button"
        className="big-button"
        data-phase="saved"
        disabled={!recording}
        onClick={() => toggle({ key: id, url: soundOf(id, false), start: 0, end: Infinity })}
      >
        {playing ? <Pause /> : <Play />}
        {t(playing ? 'common.pause' : 'record.listen')}
      </button>
      <p className="lead safe" role="status">
        <Check />
        {t(recording || isShut ? 'record.safe' : 'record.saving')}
      </p>
      <div className="actions">
        <Button icon={Mic} label={t('record.another')} onClick={() => resetRecorder(name)} />
        {recording && (
          <Link href={`/recordings/${id}`} className="button">
            {t('record.write')}
          </Link>
        )}
      </div>
    </>
  );
}
