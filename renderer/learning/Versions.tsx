import { Download } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useAction } from '../backend/queries.ts';
import { duration, moment, percent } from '../language/format.ts';
import { ExportDialog } from '../library/ExportDialog.tsx';
import { Button } from '../parts/Button.tsx';
import { type Attached, FileButton } from '../parts/FileButton.tsx';
import { lettersRight } from './Chart.tsx';
import type { Learning } from './Progress.tsx';

export function Versions({ models, circle }: Pick<Learning, 'models'> & { circle?: string }) {
  const { t } = useTranslation();
  const [exporting, setExporting] = useState(false);
  const receive = useAction((file: Attached) => ask(api.learning.models.$post({ json: { ...file, circle } })));
  const choose = useAction((version: number) => ask(api.learning.model.$put({ json: { version, circle } })));
  return (
    <section className="card">
      <h2>{t('learning.versions')}</h2>
      <ul className="rows">
        {models
          .toReversed()
          .map(({ version, created, learnedSeconds, heldBack, inUse, worse, adapted, deep, leftOut, received }) => (
            <li key={version}>
              <div>
                {received
                  ? t('learning.received', { number: version, language: received.language })
                  : t('learning.version', { number: version, time: duration(learnedSeconds) })}
                {received && (
                  <details>
                    <summary>{t('terms.terms')}</summary>
                    <small>{received.terms.join(' ')}</small>
                  </details>
                )}
                <small>
                  {[
                    moment(created),
                    heldBack &&
                      t('learning.score', { share: percent(lettersRight(heldBack)), time: duration(heldBack.seconds) }),
                    adapted > 0 && t('learning.adapted'),
                    deep && t('learning.deep'),
                    leftOut > 0 && t('learning.leftOut', { number: leftOut }),
                    worse && t('learning.worse'),
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </small>
              </div>
              {inUse ? (
                <span className="chip" data-stage="reviewed">
                  {t('learning.inUse')}
                </span>
              ) : (
                <Button small label={t('learning.use')} onClick={() => choose.mutate(version)} />
              )}
            </li>
          ))}
      </ul>
      <div className="actions">
        {models.some(({ inUse, received }) => inUse && !received) && (
          <Button tone="quiet" icon={Download} label={t('export.saveModel')} onClick={() => setExporting(true)} />
        )}
        <FileButton label={t('learning.receive')} accept=".safetensors" onFile={receive.mutate} />
      </div>
      {exporting && <ExportDialog model circle={circle} onClose={() => setExporting(false)} />}
    </section>
  );
}
