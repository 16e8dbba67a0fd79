import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { stop } from '../parts/player.ts';
import { Screen } from '../parts/Screen.tsx';
import { Tabs } from '../parts/Tabs.tsx';
import { Dictionary } from './Dictionary.tsx';
import { LessonMaker } from './LessonMaker.tsx';
import { Stories } from './Stories.tsx';

export function TeachingScreen({ page, id }: { page?: string; id?: string }) {
  const { t } = useTranslation();
  const current = page === 'dictionary' ? page : 'lessons';
  useEffect(() => stop, []);
  return (
    <Screen title={t('nav.teaching')} className="fills">
      <Tabs
        screen="teaching"
        current={current}
        pages={(['lessons', 'dictionary'] as const).map((name) => [name, t(`teaching.${name}`)])}
      />
      {current === 'dictionary' ? <Dictionary /> : id ? <LessonMaker key={id} id={id} /> : <Stories />}
    </Screen>
  );
}
