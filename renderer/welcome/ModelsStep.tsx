import { useTranslation } from 'react-i18next';
import { Link, Redirect } from 'wouter';
import { isActive, useJobs, useProject } from '../backend/queries.ts';
import { ModelsCard } from './ModelsCard.tsx';
import { Welcome } from './ProjectsScreen.tsx';

export function ModelsStep() {
  const { t } = useTranslation();
  const { language, models } = useProject();
  const getting = useJobs().some((job) => job.task.kind === 'models' && isActive(job));
  if (models.community.atHand && models.contact.atHand) return <Redirect to="/library" replace />;
  return (
    <Welcome title={t('models.step', { language })} text={t('models.optional')}>
      <ModelsCard />
      <Link href="/library" className="button quiet">
        {t(getting ? 'models.goOn' : 'models.later')}
      </Link>
    </Welcome>
  );
}
