import type { InferResponseType } from 'hono/client';
import { Sprout } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import type { api } from '../backend/client.ts';
import { useActiveJob, useLearning, useProject, useStartJob } from '../backend/queries.ts';
import { JobProgress, useRemoveJob } from '../frame/JobTray.tsx';
import { duration } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { ModelsCard } from '../welcome/ModelsCard.tsx';
import { Chart, lettersRight } from './Chart.tsx';
import { Deep } from './Deep.tsx';
import { Roughness } from './Roughness.tsx';
import { Teachers } from './Teachers.tsx';
import { Texts } from './Texts.tsx';
import { Versions } from './Versions.tsx';
import { WorthCorrecting } from './WorthCorrecting.tsx';

export type Learning = InferResponseType<typeof api.learning.$get>;

export function Progress({ circle }: { circle?: string }) {
  const { t } = useTranslation();
  const { models } = useProject();
  const { data, error } = useLearning(circle);
  return (
    <>
      <Trouble error={error} />
      {!models.community.atHand && <ModelsCard />}
      {data && (
        <>
          <div className="pair">
            <Status learning={data} circle={circle} />
            <section className="card">
              <h2>{t('learning.chart')}</h2>
              {data.models.some(({ heldBack }) => heldBack) ? (
                <Chart models={data.models} />
              ) : (
                <p>{t('learning.noChart')}</p>
              )}
            </section>
          </div>
          <WorthCorrecting circle={circle} />
          <Texts circle={circle} />
          <Versions models={data.models} circle={circle} />
          {data.recordings.length > 0 && <Teachers recordings={data.recordings} />}
          {data.mayLearnDeeply && data.models.length > 0 && <Deep circle={circle} />}
        </>
      )}
    </>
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
  const job = useActiveJob('learn', circle);
  const [start, remove] = [useStartJob(), useRemoveJob()];
  const score = models.find(({ inUse }) => inUse)?.heldBack;
  const right = score && lettersRight(score);
  // "10 letters in 10" would be a boast, so the last tenth is counted in hundredths.
  const outOf = right && right >= 0.925 ? 100 : 10;
  const short = leastSeconds - seconds;
  const isUpToDate = models.length > 0 && !suggested;
  return (
    <section className="card status">
      <span className="medallion">
        <Sprout />
      </span>
      <h2>
        {right == null ? t('learning.notYet') : t('learning.right', { number: Math.round(right * outOf), outOf })}
      </h2>
      {score && <Roughness seconds={score.seconds} />}
      <p>
        {t('learning.has', { time: duration(seconds) })}{' '}
        {models.length > 0 && newSeconds >= 1 && t('learning.new', { time: duration(newSeconds) })}
      </p>
      {short > 0 && <p>{t('learning.needs', { time: duration(Math.ceil(short)) })}</p>}
      {suggested && !job && <p className="safe">{t('learning.suggested')}</p>}
      {isUpToDate && !job && <p>{t('learning.upToDate')}</p>}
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
        <div className="actions">
          {isUpToDate && (
            <Link href="/library" className="button primary">
              {t('learning.toLibrary')}
            </Link>
          )}
          <Button
            tone={isUpToDate ? undefined : 'primary'}
            label={t(models.length ? 'learning.again' : 'learning.start')}
            disabled={!ready}
            onClick={() => start.mutate({ kind: 'learn', circle })}
          />
        </div>
      )}
    </section>
  );
}
