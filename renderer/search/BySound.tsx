import { Ear } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { api, ask } from '../backend/client.ts';
import { isActive, useJobs, useProjectQuery, useStartJob } from '../backend/queries.ts';
import { JobProgress } from '../frame/JobTray.tsx';
import { clock, duration } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { ClipButton, Notices } from '../parts/ClipButton.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { Trouble } from '../parts/Trouble.tsx';

/** A hit with a higher score is right more often than not. */
const likelyFrom = 0.5;

export function BySound({ query, onClose }: { query: string; onClose(): void }) {
  const { t } = useTranslation();
  const [job, start] = [useJobs().find((own) => own.task.kind === 'listen' && isActive(own)), useStartJob()];
  const { data, error } = useProjectQuery(['sound', query], () => ask(api.search.sound.$post({ json: { query } })));
  const seconds = data?.unheard.reduce((sum, own) => sum + own.seconds, 0) ?? 0;
  const listen = () => data!.unheard.map(({ circle }) => start.mutate({ kind: 'listen', circle }));
  return (
    <Dialog wide title={t('search.soundOf', { word: query })} onClose={onClose}>
      <Trouble error={error} />
      {job && <JobProgress job={job} />}
      {!job && seconds > 0 && (
        <div className="notice">
          <p className="grows">{t('search.unheard', { time: duration(seconds) })}</p>
          <Button tone="primary" icon={Ear} label={t('search.listen')} onClick={listen} />
        </div>
      )}
      {!data && !error && <p role="status">{t('jobs.starting')}</p>}
      {data?.hits.length === 0 && !seconds && <p>{t('search.notHeard')}</p>}
      <Notices recordings={data?.hits.map(({ recordingId }) => recordingId) ?? []} />
      <ul className="rows">
        {data?.hits.map((hit) => (
          <li key={`${hit.recordingId} ${hit.start}`}>
            <ClipButton {...hit} />
            <Link className="grows" href={['/recordings', hit.recordingId, hit.segmentId].filter(Boolean).join('/')}>
              {[hit.title, clock(hit.start)].join(' · ')}
            </Link>
            <span className="chip" data-stage={hit.score >= likelyFrom ? 'reviewed' : 'draft'}>
              {t(hit.score >= likelyFrom ? 'search.likely' : 'search.perhaps')}
            </span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
