import { Mic, Square } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../parts/Button.tsx';
import { type Attached, attached } from '../parts/FileButton.tsx';

/** Records a speaker saying what they agree to. */
export function SpokenProof({
  onRecording,
  onProof,
}: {
  onRecording(on: boolean): void;
  onProof(proof: Attached): void;
}) {
  const { t } = useTranslation();
  const [recorder, setRecorder] = useState<MediaRecorder>();
  const [failed, setFailed] = useState(false);
  useEffect(() => () => void recorder?.stream.getTracks().map((track) => track.stop()), [recorder]);
  async function start() {
    const next = new MediaRecorder(await navigator.mediaDevices.getUserMedia({ audio: true }), {
      audioBitsPerSecond: 48_000,
    });
    next.ondataavailable = async ({ data }) => {
      onProof(
        await attached(
          `${t('consent.spoken')}.${/mp4/.test(data.type) ? 'm4a' : /ogg/.test(data.type) ? 'ogg' : 'webm'}`,
          data,
        ),
      );
      setRecorder(undefined);
      onRecording(false);
    };
    next.start();
    setRecorder(next);
    setFailed(false);
    onRecording(true);
  }
  if (recorder)
    return <Button tone="primary" icon={Square} label={t('record.recording')} onClick={() => recorder.stop()} />;
  return (
    <>
      <Button icon={Mic} label={t('consent.record')} onClick={() => start().catch(() => setFailed(true))} />
      {failed && <small role="alert">{t('record.missing')}</small>}
    </>
  );
}
