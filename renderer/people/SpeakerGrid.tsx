import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSpeakers } from '../backend/queries.ts';
import { Avatar, photoUrl, type Speaker } from './Avatar.tsx';
import { SpeakerDialog } from './SpeakerDialog.tsx';

export function SpeakerGrid({
  circle,
  onPick,
  onAdded,
}: {
  circle?: string;
  onPick(speaker: Speaker): void;
  onAdded?(name: string): void;
}) {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  return (
    <div className="speakers">
      {useSpeakers().data?.map((speaker) => (
        <button key={speaker.name} type="button" onClick={() => onPick(speaker)}>
          <Avatar name={speaker.name} url={photoUrl(speaker)} />
          <bdi>{speaker.name}</bdi>
        </button>
      ))}
      <button type="button" className="new" onClick={() => setAdding(true)}>
        <span className="avatar">
          <Plus />
        </span>
        {t('people.add')}
      </button>
      {adding && <SpeakerDialog circle={circle} onClose={() => setAdding(false)} onSaved={onAdded} />}
    </div>
  );
}
