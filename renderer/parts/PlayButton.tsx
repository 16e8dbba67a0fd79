import { Pause, Play } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Button } from './Button.tsx';
import { useIsPlaying } from './player.ts';

/** For the clip whose key is `clip`. */
export function PlayButton({ clip, onClick }: { clip: string; onClick(): void }) {
  const { t } = useTranslation();
  const playing = useIsPlaying(clip);
  return (
    <Button
      icon={playing ? Pause : Play}
      bare
      className="round"
      label={t(playing ? 'common.pause' : 'common.play')}
      onClick={onClick}
    />
  );
}
