import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Screen } from '../parts/Screen.tsx';
import type { Speaker } from './Avatar.tsx';
import { SpeakerDialog } from './SpeakerDialog.tsx';
import { SpeakerGrid } from './SpeakerGrid.tsx';

export function PeopleScreen() {
  const { t } = useTranslation();
  const [editing, setEditing] = useState<Speaker>();
  return (
    <Screen title={t('nav.people')}>
      <p className="lead">{t('people.text')}</p>
      <SpeakerGrid onPick={setEditing} />
      {editing && <SpeakerDialog speaker={editing} onClose={() => setEditing(undefined)} />}
    </Screen>
  );
}
