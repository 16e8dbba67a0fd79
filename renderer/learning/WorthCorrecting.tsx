import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { api, ask } from '../backend/client.ts';
import { useProjectQuery } from '../backend/queries.ts';
import { percent } from '../language/format.ts';

export function WorthCorrecting({ circle }: { circle?: string }) {
  const { t } = useTranslation();
  const { data } = useProjectQuery(['next', circle ?? ''], () => ask(api.learning.next.$get({ query: { circle } })));
  if (!data?.length) return null;
  return (
    <section className="card">
      <h2>{t('learning.next')}</h2>
      <p>{t('learning.nextText')}</p>
      <ul className="rows">
        {data.map(({ id, title, doubt }) => (
          <li key={id}>
            <div>
              <bdi>{title}</bdi>
              <small>{t('learning.doubt', { share: percent(doubt) })}</small>
            </div>
            <Link href={`/recordings/${id}`} className="button small">
              {t('learning.correct')}
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
