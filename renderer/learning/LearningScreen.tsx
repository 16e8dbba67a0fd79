import type { InferResponseType } from 'hono/client';
import { Sprout } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import type { api } from '../backend/client.ts';
import { isActive, useJobs, useLearning, useProject, useStartJob } from '../backend/queries.ts';
import { JobProgress, useRemoveJob } from '../frame/JobTray.tsx';
import { PlaceChoice } from '../guardianship/places.tsx';
import { duration } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Screen } from '../parts/Screen.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { ModelsCard } from '../welcome/ModelsCard.tsx';
import { Chart, lettersRight } from './Chart.tsx';
import { Teachers } from './Teachers.tsx';
import { Texts } from './Texts.tsx';
import { Versions } from './Versions.tsx';
import { WorthCorrecting } from './WorthCorrecting.tsx';

export type Learning = InferResponseType<typeof api.learning.$get>;

export function LearningScreen() {
  const { t } = useTranslation();
  const { language, models } = useProject();
  const [circle, setCircle] = useState('');
  const { data, error } = useLearning(circle);
  return (
    <Screen title={t('learning.title', { language })}>
      <PlaceChoice label={t('learning.whose')} needed="worker" value={circle} onChange={setCircle} />
      {circle && <p>{t('learning.circleText')}</p>}
      <Trouble error={error} />
      {!models.community.atHand && <ModelsCard />}
      {data && (
        <>
          <div className="pair">
            <Status learning={data} circle={circle || undefined} />
            <section className="card">
              <h2>{t('learning.chart')}</h2>
              {data.models.some(({ heldBack }) => heldBack) ? (
                <Chart models={data.models} />
              ) : (
                <p>{t('learning.noChart')}</p>
              )}
            </section>
          </div>
          <WorthCorrecting circle={circle || undefined} />
          {data.models.length > 0 && <Versions models={data.models} circle={circle || undefined} />}
          <Texts key={circle} circle={circle || undefined} />
          {data.recordings.length > 0 && <Teachers recordings={data.recordings} />}
        </>
      )}
    </Screen>
  );
}

function Status({
  learning: { seconds, newSeconds, leastSeconds, suggested, models },
  circle,
}: {
  learning: Learning;
  circle?: string;
}) {
  const { t } = useTranslation();
  const ready = useProject().models.community.atHand;
  const job = useJobs().find((own) => own.task.kind === 'learn' && own.circle === circle && isActive(own));
  const [start, remove] = [useStartJob(), useRemoveJob()];
  const score = models.find(({ inUse }) => inUse)?.heldBack;
  const right = score && lettersRight(score);
  // "10 letters in 10" would be a boast, so the last tenth is counted in hundredths.
  const outOf = right && right >= 0.925 ? 100 : 10;
  const short = leastSeconds - seconds;
  return (
    <section className="card status">
      <span className="medallion">
        <Sprout />
      </span>
      <h2>
        {right == null ? t('learning.notYet') : t('learning.right', { number: Math.round(right * outOf), outOf })}
      </h2>
      <p>
        {t('learning.has', { time: duration(seconds) })}{' '}
        {models.length > 0 && newSeconds >= 1 && t('learning.new', { time: duration(newSeconds) })}
      </p>
      {short > 0 && <p>{t('learning.needs', { time: duration(Math.ceil(short)) })}</p>}
      {suggested && !job && <p className="safe">{t('learning.suggested')}</p>}
      {job ? (
        <>
          <JobProgress job={job} />
          <small>{t('learning.meanwhile')}</small>
          <Button label={t('jobs.cancel')} onClick={() => remove.mutate(job.id)} />
        </>
      ) : short > 0 ? (
        <Link href="/library" className="button primary">
          {t('learning.write')}
        </Link>
      ) : (
        <Button
          tone="primary"
          label={t(models.length ? 'learning.again' : 'learning.start')}
          disabled={!ready}
          onClick={() => start.mutate({ kind: 'learn', circle })}
        />
      )}
    </section>
  );
}
