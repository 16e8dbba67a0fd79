import { Download, Moon } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useActiveJob, useProject, useStartJob } from '../backend/queries.ts';
import { JobProgress } from '../frame/JobTray.tsx';
import { duration, size } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Choice } from '../parts/fields.tsx';

export function Deep({ circle }: { circle?: string }) {
  const { t } = useTranslation();
  const { deepModel } = useProject();
  const [hours, setHours] = useState('8');
  const [fetching, learning, start] = [useActiveJob('models'), useActiveJob('learn', circle), useStartJob()];
  return (
    <section className="card">
      <h2>{t('deep.title')}</h2>
      <p>
        {t('deep.text')} {!deepModel.atHand && t('deep.needs')}
      </p>
      {deepModel.atHand && (
        <Choice
          label={t('deep.hours')}
          value={hours}
          onChange={setHours}
          options={[1, 3, 8, 24].map((own) => [`${own}`, duration(3600 * own)])}
        />
      )}
      {fetching && <JobProgress job={fetching} />}
      <div className="actions">
        {deepModel.atHand ? (
          <Button
            icon={Moon}
            label={t('deep.start')}
            disabled={!!learning}
            onClick={() => start.mutate({ kind: 'learn', circle, hours: Number(hours) })}
          />
        ) : (
          <Button
            icon={Download}
            label={deepModel.bytes ? t('models.download', { size: size(deepModel.bytes) }) : t('models.get')}
            disabled={!!fetching}
            onClick={() => start.mutate({ kind: 'models', deep: true })}
          />
        )}
      </div>
    </section>
  );
}
