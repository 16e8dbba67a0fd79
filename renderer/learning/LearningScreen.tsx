import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useProject } from '../backend/queries.ts';
import { PlaceChoice } from '../guardianship/places.tsx';
import { Screen } from '../parts/Screen.tsx';
import { Tabs } from '../parts/Tabs.tsx';
import { Spelling } from '../spelling/Spelling.tsx';
import { DataCheck } from './DataCheck.tsx';
import { Progress } from './Progress.tsx';
import { Report } from './Report.tsx';

const pages = { progress: Progress, spelling: Spelling, check: DataCheck, report: Report };
const names = Object.keys(pages) as (keyof typeof pages)[];

export function LearningScreen({ page }: { page?: string }) {
  const { t } = useTranslation();
  const { language } = useProject();
  const [circle, setCircle] = useState('');
  const current = names.find((name) => name === page) ?? 'progress';
  const Page = pages[current];
  return (
    <Screen title={t('learning.title', { language })}>
      <Tabs screen="learning" current={current} pages={names.map((name) => [name, t(`learning.${name}`)])} />
      {current !== 'spelling' && (
        <>
          <PlaceChoice label={t('learning.whose')} needed="worker" value={circle} onChange={setCircle} />
          {circle && <p>{t('learning.circleText')}</p>}
        </>
      )}
      <Page key={circle} circle={circle || undefined} />
    </Screen>
  );
}
