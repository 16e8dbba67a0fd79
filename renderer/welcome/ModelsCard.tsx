import { Download, Usb } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { isActive, useJobs, useProject, useStartJob } from '../backend/queries.ts';
import { JobProgress } from '../frame/JobTray.tsx';
import { size } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { useFolderChooser } from '../parts/FolderChooser.tsx';
import { Trouble } from '../parts/Trouble.tsx';

export function ModelsCard() {
  const { t } = useTranslation();
  const missing = Object.values(useProject().models).filter(({ atHand }) => !atHand);
  const job = useJobs().findLast(({ task }) => task.kind === 'models');
  const start = useStartJob();
  const [choose, chooser] = useFolderChooser(t('models.folder'), (from) => start.mutate({ kind: 'models', from }));
  const bytes = missing.reduce((sum, model) => sum + model.bytes, 0);
  return (
    <section className="card">
      <h2>{t('models.title')}</h2>
      <p>{t(missing.length ? 'models.text' : 'models.ready')}</p>
      {job && isActive(job) ? (
        <JobProgress job={job} />
      ) : (
        missing.length > 0 && (
          <>
            <Trouble error={job?.failure} />
            <div className="actions">
              <Button
                tone="primary"
                icon={Download}
                label={t('models.download', { size: size(bytes) })}
                onClick={() => start.mutate({ kind: 'models' })}
              />
              <Button icon={Usb} label={t('models.folder')} onClick={choose} />
            </div>
          </>
        )
      )}
      {chooser}
    </section>
  );
}
