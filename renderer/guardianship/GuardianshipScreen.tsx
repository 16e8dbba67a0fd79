import { useTranslation } from 'react-i18next';
import { Exchange } from '../exchange/Exchange.tsx';
import { Screen } from '../parts/Screen.tsx';
import { Tabs } from '../parts/Tabs.tsx';
import { Backups } from './Backups.tsx';
import { Circles } from './Circles.tsx';
import { Consents } from './Consents.tsx';
import { Log } from './Log.tsx';
import { Terms } from './Terms.tsx';

const pages = { circles: Circles, consent: Consents, terms: Terms, log: Log, backup: Backups, exchange: Exchange };
const names = Object.keys(pages) as (keyof typeof pages)[];

export function GuardianshipScreen({ page }: { page?: string }) {
  const { t } = useTranslation();
  const current = names.find((name) => name === page) ?? 'circles';
  const Page = pages[current];
  return (
    <Screen title={t('nav.guardianship')} className="medium">
      <Tabs screen="guardianship" current={current} pages={names.map((name) => [name, t(`guardianship.${name}`)])} />
      <Page />
    </Screen>
  );
}
