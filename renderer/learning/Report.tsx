import { Download } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type BarChart, chartsOf } from '../../core/evaluation/charts.ts';
import type { Evaluation } from '../../core/evaluation/evaluate.ts';
import { api, ask } from '../backend/client.ts';
import { useActiveJob, useAppState, useLearning, useProjectQuery, useStartJob } from '../backend/queries.ts';
import { JobProgress } from '../frame/JobTray.tsx';
import { languageOf } from '../language/i18n.ts';
import { Button } from '../parts/Button.tsx';
import { useFolderChooser } from '../parts/FolderChooser.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { SpellingChoice } from '../spelling/SpellingChoice.tsx';
import { Roughness } from './Roughness.tsx';

export function Report({ circle }: { circle?: string }) {
  const { t } = useTranslation();
  const learning = useLearning(circle).data;
  const score = learning?.models.find(({ inUse }) => inUse)?.heldBack;
  return score ? (
    <Scores circle={circle} seconds={score.seconds} />
  ) : (
    learning && <p className="lead">{t('learning.noChart')}</p>
  );
}

function Scores({ circle, seconds }: { circle?: string; seconds: number }) {
  const { t } = useTranslation();
  const locale = languageOf(useAppState().data!);
  const [spelling, setSpelling] = useState<string>();
  const [job, start] = [useActiveJob('trials', circle), useStartJob()];
  const { data, error } = useProjectQuery(
    ['report', JSON.stringify([circle, spelling])],
    () => ask(api.learning.report.$get({ query: { circle, spelling } })) as Promise<Evaluation>,
    Infinity,
  );
  const [choose, chooser] = useFolderChooser(t('export.where'), (folder) =>
    start.mutate({ kind: 'saveReport', circle, folder, spelling, locale }),
  );
  return (
    <>
      <p className="lead">{t('report.text')}</p>
      <Roughness seconds={seconds} />
      <div className="actions">
        <SpellingChoice
          unlabelled
          label={t('report.spelling')}
          none={t('report.spelling')}
          value={spelling}
          onChange={setSpelling}
        />
        <Button icon={Download} label={t('report.save')} disabled={!data} onClick={choose} />
      </div>
      <Trouble error={error} />
      {!data && !error && (
        <div className="job-progress" role="status">
          <progress aria-label={t('learning.report')} />
          {t('report.testing')}
        </div>
      )}
      <div className="reports">
        {data &&
          chartsOf(data, (key, values) => t(key, values ?? {}), locale).map((chart) => (
            <Bars key={chart.title} {...chart} />
          ))}
      </div>
      <section className="card">
        <h2>{t('trial.title')}</h2>
        <p>{t('trial.text')}</p>
        {job ? (
          <JobProgress job={job} />
        ) : (
          <div className="actions">
            {(['speakers', 'splits', 'units'] as const).map((trial) => (
              <Button
                key={trial}
                label={t(`trial.${trial}`)}
                onClick={() => start.mutate({ kind: 'trials', circle, trial })}
              />
            ))}
          </div>
        )}
      </section>
      {chooser}
    </>
  );
}

function Bars({ title, note, bars }: BarChart) {
  return (
    <section className="card">
      <h2>{title}</h2>
      {note && <small>{note}</small>}
      <table className="bars">
        <tbody>
          {bars.map(({ label, size, value, detail }) => (
            <tr key={label}>
              <th scope="row">
                <bdi>{label}</bdi>
              </th>
              <td>
                <svg aria-hidden="true">
                  <rect width={`${100 * size}%`} height="100%" rx="3" />
                </svg>
                <strong>{value}</strong>
                {detail && <small>{detail}</small>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
