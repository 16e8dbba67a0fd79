import { useTranslation } from 'react-i18next';
import type { Copies as Found } from '../../core/circles/restrict.ts';
import type { Exported } from '../../core/guardianship/log.ts';
import { moment } from '../language/format.ts';

export function ExportRows({ exports }: { exports: Exported[] }) {
  const { t } = useTranslation();
  return exports.map(({ at, title, to, purpose, path, form }) => (
    <li key={at + path + title}>
      {[title, form === 'model' && t('export.model'), t(`purpose.${purpose}`), to, moment(at)]
        .filter(Boolean)
        .join(' · ')}
      <small>{path}</small>
    </li>
  ));
}

/** What restricting could not reach. */
export function Copies({ copies: { sources, exports, backups, models } }: { copies: Found }) {
  const { t } = useTranslation();
  return (
    <>
      <p className="safe" role="status">
        {t('copies.done')}
      </p>
      {models > 0 && <p>{t('copies.models')}</p>}
      {sources.length + exports.length + backups.length > 0 && <h3>{t('copies.title')}</h3>}
      <ul className="lines">
        {sources.map(({ path, found }) => (
          <li key={path}>
            {t(found ? 'copies.sourceFound' : 'copies.source')}
            <small>{path}</small>
          </li>
        ))}
        <ExportRows exports={exports} />
        {backups.map(({ folder }) => (
          <li key={folder}>
            {t('copies.backup')}
            <small>{folder}</small>
          </li>
        ))}
      </ul>
      <p>{t('copies.disk')}</p>
    </>
  );
}
