import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useProject } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { TextArea } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { useSpellingChange } from './change.ts';
import type { Survey } from './Spelling.tsx';

const code = (character: string) =>
  `U+${[...character].at(-1)!.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;

export function LookAlikes({ survey: { lookAlikes, decomposed } }: { survey: Survey }) {
  const { t } = useTranslation();
  const { tidy } = useProject().spelling;
  const [typed, setTyped] = useState(tidy);
  const change = useSpellingChange();
  return (
    <section className="card">
      <h2>{t('spelling.lookAlikes')}</h2>
      <p>
        {t(lookAlikes.length ? 'spelling.lookAlikesText' : 'spelling.noLookAlikes')}{' '}
        {decomposed > 0 && t('spelling.decomposed', { number: decomposed })}
      </p>
      <ul className="rows">
        {lookAlikes.map(({ characters, rules }) => (
          <li key={rules}>
            <div className="actions">
              {characters.map(({ character, uses }) => (
                <div key={character}>
                  <bdi className="written">{character}</bdi>
                  {` × ${uses}`}
                  <small>{code(character)}</small>
                </div>
              ))}
            </div>
            <Button
              small
              label={t('spelling.readAs', { letter: characters[0]!.character })}
              onClick={() => change.mutate({ tidy: `${tidy}\n${rules}`.trim() })}
            />
          </li>
        ))}
      </ul>
      {tidy && (
        <TextArea
          label={t('spelling.rules')}
          className="written"
          value={typed}
          onChange={setTyped}
          onBlur={() => typed === tidy || change.mutate({ tidy: typed })}
        />
      )}
      <Trouble error={change.error} />
    </section>
  );
}
