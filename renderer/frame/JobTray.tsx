import { CircleStop, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'wouter';
import type { Ended, Job } from '../../core/jobs/queue.ts';
import { api, ask } from '../backend/client.ts';
import { isActive, useAction, useJobs } from '../backend/queries.ts';
import { duration, percent } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { Trouble } from '../parts/Trouble.tsx';

const removeJob = (id: string) => ask(api.jobs[':id'].$delete({ param: { id } }));
export const useRemoveJob = () => useAction(removeJob);

export function JobTray() {
  const { t } = useTranslation();
  const isQuiet = (job: Job) => isActive(job) && ['prepare', 'take'].includes(job.task.kind);
  const jobs = useJobs().filter((job) => !isQuiet(job));
  return (
    <section className="jobs" aria-label={t('jobs.title')}>
      {jobs.map((job) => (
        <JobCard key={job.id} job={job} />
      ))}
    </section>
  );
}

const steps = new Map<string | undefined, `jobs.${'listening' | 'checking' | 'practising' | 'otherLanguages'}`>([
  ['Listening', 'jobs.listening'],
  ['Checking', 'jobs.checking'],
  ['Learning', 'jobs.practising'],
  ['Finding other languages', 'jobs.otherLanguages'],
]);

export function JobProgress({ job: { task, state, progress } }: { job: Job }) {
  const { t } = useTranslation();
  const left = progress?.secondsLeft;
  const known = steps.get(progress?.step);
  const step = known && task.kind === 'learn' && t(known);
  const parts = [
    progress && percent(progress.share),
    left !== undefined && t(step ? 'jobs.leftInStep' : 'jobs.left', { time: duration(left) }),
  ];
  return (
    <div className="job-progress">
      {step && <small>{step}</small>}
      <progress value={progress?.share ?? 0} aria-label={t(`jobs.${task.kind}`)} />
      <small>
        {progress ? parts.filter(Boolean).join(' · ') : t(state === 'waiting' ? 'jobs.waiting' : 'jobs.starting')}
      </small>
    </div>
  );
}

const failuresOf = (result: Ended) => ('failures' in result ? result.failures : []);
const linesOf = (result: Ended) => [
  ...new Set([...failuresOf(result), ...('notices' in result ? result.notices : [])]),
];

const readWithin = 5000; // milliseconds

/** Good news goes with the screen that it was seen on. Anything else waits to be dismissed. */
function useGoesOnceSeen({ id, result }: Job): void {
  const [location] = useLocation();
  const isGood =
    !!result && !linesOf(result).length && result.kind !== 'take' && !(result.kind === 'import' && result.restricted);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it acts on leaving a screen
  useEffect(() => {
    const since = Date.now();
    return () => void (isGood && Date.now() - since > readWithin && removeJob(id).catch(() => {}));
  }, [id, isGood, location]);
}

function JobCard({ job }: { job: Job }) {
  useGoesOnceSeen(job);
  const { t } = useTranslation();
  const remove = useRemoveJob();
  const retry = useAction(() => ask(api.jobs[':id'].retry.$post({ param: { id: job.id } })));
  return (
    <div className="job">
      <header>
        <strong>{t(`jobs.${job.task.kind}`)}</strong>
        <Button
          icon={isActive(job) ? CircleStop : X}
          bare
          small
          label={t(isActive(job) ? 'jobs.cancel' : 'jobs.dismiss')}
          onClick={() => remove.mutate(job.id)}
        />
      </header>
      {isActive(job) && <JobProgress job={job} />}
      {job.result && <Outcome result={job.result} />}
      <Trouble error={job.failure} />
      {job.failure && <Button small label={t('jobs.retry')} onClick={() => retry.mutate()} />}
    </div>
  );
}

function Outcome({ result }: { result: Ended }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(false);
  const [failures, lines] = [failuresOf(result), linesOf(result)];
  function summary() {
    if (result.kind === 'import') return t('jobs.imported', { number: result.recordings.length });
    if (result.kind === 'align') return t('jobs.aligned', { number: result.found, total: result.lines });
    if (result.kind === 'take') return t('jobs.recovered');
    if (failures.length) return '';
    if (result.kind !== 'learn')
      return 'folder' in result ? t('jobs.savedIn', { folder: result.folder }) : t('jobs.done');
    return t(!result.isNew ? 'jobs.nothingNew' : result.worse ? 'jobs.notBetter' : 'jobs.learned');
  }
  return (
    <>
      <p role="status">
        {summary()}{' '}
        {result.kind === 'import' && result.restricted > 0 && t('jobs.restricted', { number: result.restricted })}{' '}
        {result.kind === 'learn' && result.leftOut > 0 && t('jobs.leftOut', { number: result.leftOut })}
        {failures.length > 0 && <strong className="bad">{t('jobs.failures', { number: failures.length })}</strong>}
      </p>
      {lines.length > 0 && <Button small label={t('jobs.details')} onClick={() => setShown(true)} />}
      {shown && (
        <Dialog title={t(`jobs.${result.kind}`)} onClose={() => setShown(false)}>
          <ul className="lines" lang="en">
            {lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
