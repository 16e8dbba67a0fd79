import { Ear } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { api, ask } from '../backend/client.ts';
import { useActiveJob, useProject, useProjectQuery, useStartJob } from '../backend/queries.ts';
import { JobProgress } from '../frame/JobTray.tsx';
import { clock } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Trouble } from '../parts/Trouble.tsx';

export function DataCheck({ circle }: { circle?: string }) {
  const { t } = useTranslation();
  const ready = useProject().models.community.atHand;
  const [job, start] = [useActiveJob('dataCheck', circle), useStartJob()];
  const [shown, setShown] = useState(50);
  const { data, error } = useProjectQuery(['findings', circle ?? '', job?.id ?? ''], () =>
    ask(api.learning.findings.$get({ query: { circle } })),
  );
  const { findings = [], unheard = 0, segments = 0 } = data ?? {};
  return (
    <>
      <p className="lead">{t('check.text')}</p>
      <Trouble error={error} />
      {job ? (
        <JobProgress job={job} />
      ) : (
        unheard > 0 && (
          <div className="actions">
            <Button
              tone="primary"
              icon={Ear}
              label={t('check.start')}
              disabled={!ready}
              onClick={() => start.mutate({ kind: 'dataCheck', circle })}
            />
            <small>{t('check.unheard', { number: unheard })}</small>
          </div>
        )
      )}
      {data && !segments && <p>{t('check.noText')}</p>}
      {segments > 0 && !unheard && !findings.length && <p className="safe">{t('check.clean')}</p>}
      {findings.length > 0 && <h2>{t('check.found', { number: findings.length, total: segments })}</h2>}
      {findings.length > 0 && (
        <ul className="card rows">
          {findings.slice(0, shown).map(({ id, recordingId, title, start: at, text, faults, leftOut }) => (
            <li key={id}>
              <div className="grows">
                <strong>{faults.map((fault) => t(`fault.${fault}`)).join(' · ')}</strong>
                <p className="written" dir="auto">
                  {text}
                </p>
                <small>
                  <bdi>{title}</bdi>
                  {` · ${clock(at)}`}
                </small>
              </div>
              {leftOut && <span className="chip flagged">{t('check.leftOut')}</span>}
              <Link href={`/recordings/${recordingId}/${id}`} className="button small">
                {t('check.open')}
              </Link>
            </li>
          ))}
        </ul>
      )}
      {findings.length > shown && <Button label={t('common.more')} onClick={() => setShown(2 * shown)} />}
    </>
  );
}
