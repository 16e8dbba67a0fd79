import type { InferResponseType } from 'hono/client';
import { useTranslation } from 'react-i18next';
import { unitSchemes } from '../../native-models/unit-schemes.ts';
import { api, ask } from '../backend/client.ts';
import { useProject, useProjectQuery } from '../backend/queries.ts';
import { Select } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { AlphabetCard } from './AlphabetCard.tsx';
import { useSpellingChange } from './change.ts';
import { LookAlikes } from './LookAlikes.tsx';
import { RuleTables } from './RuleTables.tsx';
import { SpellingChoice } from './SpellingChoice.tsx';

export type Survey = InferResponseType<typeof api.spelling.survey.$get>;

/** The spelling is kept in the open vault, so only open text is surveyed for it. */
export function Spelling() {
  const { t } = useTranslation();
  const { spelling } = useProject();
  const change = useSpellingChange();
  const { data, error } = useProjectQuery(['survey'], () => ask(api.spelling.survey.$get({ query: {} })));
  return (
    <>
      <Trouble error={error} />
      {data && <AlphabetCard key={JSON.stringify(spelling.alphabet ?? data.proposed)} survey={data} />}
      {data && <LookAlikes key={spelling.tidy} survey={data} />}
      <RuleTables />
      <section className="card">
        <h2>{t('spelling.learned')}</h2>
        <p>{t('spelling.learnedText')}</p>
        <div className="pair">
          <SpellingChoice
            label={t('spelling.drafts')}
            value={spelling.learned}
            onChange={(learned) => change.mutate({ learned, alphabet: null })}
          />
          <Select
            label={t('spelling.units')}
            value={spelling.units}
            onChange={(units) => change.mutate({ units })}
            options={unitSchemes.map((scheme) => [scheme, t(`units.${scheme}`)])}
          />
        </div>
        <Trouble error={change.error} />
      </section>
    </>
  );
}
