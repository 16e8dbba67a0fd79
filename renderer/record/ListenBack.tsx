/** After a take, while the speaker is still there to name it and to say what it may be used for. */
import { Check, Keyboard, Mic, Pause, Pencil, Play, ShieldCheck } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { useLibrary } from '../backend/queries.ts';
import { ConsentDialog } from '../guardianship/ConsentDialog.tsx';
import { DetailsDialog } from '../library/DetailsDialog.tsx';
import { Button } from '../parts/Button.tsx';
import { soundOf, stop, toggle, useIsPlaying } from '../parts/player.ts';
import { BigButton } from './BigButton.tsx';
import { resetRecorder, useIsShut, useRecorder } from './recorder.ts';

export function ListenBack({ name }: { name: string }) {
  const { t } = useTranslation();
  const id = useRecorder(({ recordingId }) => recordingId!);
  const recording = useLibrary().data?.find((own) => own.id === id);
  const playing = useIsPlaying(id);
  const isShut = useIsShut();
  const [open, setOpen] = useState<'details' | 'consent'>();
  const close = () => setOpen(undefined);
  useEffect(() => stop, []);
  return (
    <>
      <BigButton
        phase="saved"
        icon={playing ? Pause : Play}
        label={t(playing ? 'common.pause' : 'record.listen')}
        disabled={!recording}
        onClick={() => toggle({ key: id, url: soundOf(id, false), start: 0, end: Infinity })}
      />
      <div className="state" role="status">
        <p className="safe">
          <Check />
          {t(recording || isShut ? 'record.safe' : 'record.saving')}
        </p>
      </div>
      <div className="actions">
        <Button icon={Mic} label={t('record.another')} onClick={() => resetRecorder(name)} />
      </div>
      {recording && (
        <div className="actions afterwards">
          <Button icon={Pencil} label={t('record.name')} onClick={() => setOpen('details')} />
          <Button icon={ShieldCheck} label={t('consent.enter')} onClick={() => setOpen('consent')} />
          <Link href={`/recordings/${id}`} className="button">
            <Keyboard />
            {t('record.write')}
          </Link>
        </div>
      )}
      {recording && open === 'details' && <DetailsDialog entry={recording} onClose={close} />}
      {recording && open === 'consent' && <ConsentDialog speaker={name} onClose={close} />}
    </>
  );
}
