import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { Screen } from '../parts/Screen.tsx';
import { Backups } from './Backups.tsx';
import { Circles } from './Circles.tsx';
import { Consents } from './Consents.tsx';
import { Log } from './Log.tsx';
import { Terms } from './Terms.tsx';

const pages = { circles: Circles, consent: Consents, terms: Terms, log: Log, backup: Backups };
const names = Object.keys(pages) as (keyof typeof pages)[];

export function GuardianshipScreen({ page }: { page?: string }) {
  const { t } = useTranslation();
  const current = names.find((name) => name === page) ?? 'circles';
  const Page = pages[current];
  return (
    <Screen title={t('nav.guardianship')} className="medium">
      <div className="tabs">
        {names.map((name) => (
          <Link key={name} href={`/guardianship/${name}`} aria-current={name === current ? 'page' : undefined}>
            {t(`guardianship.${name}`)}
          </Link>
        ))}
      </div>
      <Page />
    </Screen>
  );
}
