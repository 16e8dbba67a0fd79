import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useProjectQuery } from '../backend/queries.ts';
import { moment } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { PlaceChoice } from './places.tsx';

export function Log() {
  const { t } = useTranslation();
  const [circle, setCircle] = useState('');
  const [shown, setShown] = useState(100);
  const { data, error } = useProjectQuery(['log', circle], () =>
    ask(api.log.$get({ query: { circle: circle || undefined } })),
  );
  const entries = data?.entries.map((entry, i, all) => ({ ...entry, n: all.length - i })) ?? [];
  return (
    <>
      <p className="lead">{t('log.text')}</p>
      <PlaceChoice label={t('log.whose')} needed="keeper" value={circle} onChange={setCircle} />
      <Trouble error={error} />
      {data?.intact === false && (
        <p className="trouble" role="alert">
          {t('log.altered')}
        </p>
      )}
      {data?.intact && (
        <p className="safe">
          <ShieldCheck /> {t(entries.length ? 'log.intact' : 'log.empty')}
        </p>
      )}
      {entries.length > 0 && (
        <ul className="card rows">
          {entries.slice(0, shown).map(({ n, at, by, kind, to, purpose, role, titles }) => (
            <li key={n}>
              <div className="grows">
                {[
                  kind !== 'sealed' && t(`log.${kind}`),
                  purpose && t(`purpose.${purpose}`),
                  to,
                  role && t(`role.${role}`),
                ]
                  .filter(Boolean)
                  .join(' · ')}
                <small>{[moment(at), by, ...titles.map((title) => title ?? t('log.gone'))].join(' · ')}</small>
              </div>
            </li>
          ))}
        </ul>
      )}
      {entries.length > shown && <Button label={t('common.more')} onClick={() => setShown(2 * shown)} />}
    </>
  );
}
