import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useAction } from '../backend/queries.ts';
import { duration, moment, percent } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { lettersRight } from './Chart.tsx';
import type { Learning } from './LearningScreen.tsx';

export function Versions({ models }: Pick<Learning, 'models'>) {
  const { t } = useTranslation();
  const choose = useAction((version: number) => ask(api.learning.model.$put({ json: { version } })));
  return (
    <section className="card">
      <h2>{t('learning.versions')}</h2>
      <ul className="rows">
        {models.toReversed().map(({ version, created, learnedSeconds, heldBack, inUse, worse }) => (
          <li key={version}>
            <div>
              {t('learning.version', { number: version, time: duration(learnedSeconds) })}
              <small>
                {[
                  moment(created),
                  heldBack &&
                    t('learning.score', { share: percent(lettersRight(heldBack)), time: duration(heldBack.seconds) }),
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
    </section>
  );
}
