import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { carried, listedIn } from '../../core/spelling/rules.ts';
import { useProject } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { TextArea } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { useSpellingChange } from './change.ts';
import type { Survey } from './Spelling.tsx';

const kinds = ['vowels', 'consonants', 'tones'] as const;
const each = <T,>(make: (kind: (typeof kinds)[number]) => T) => ({
  vowels: make('vowels'),
  consonants: make('consonants'),
  tones: make('tones'),
});

export function AlphabetCard({ survey: { proposed, marks, strays } }: { survey: Survey }) {
  const { t } = useTranslation();
  const { alphabet } = useProject().spelling;
  const shown = each((kind) => (alphabet ?? proposed)[kind].map(carried).join('  '));
  const [typed, setTyped] = useState(shown);
  const change = useSpellingChange();
  const isChanged = kinds.some((kind) => typed[kind] !== shown[kind]);
  return (
    <section className="card">
      <h2>{t('spelling.alphabet')}</h2>
      <p>{t(alphabet ? 'spelling.accepted' : 'spelling.proposed')}</p>
      {kinds.map((kind) => (
        <TextArea
          key={kind}
          label={t(`spelling.${kind}`)}
          className="written"
          rows={kind === 'consonants' ? 2 : 1}
          value={typed[kind]}
          onChange={(text) => setTyped({ ...typed, [kind]: text })}
        />
      ))}
      {marks.length > 0 && (
        <p>
          {t('spelling.marks')} <bdi className="written">{marks.join('  ')}</bdi>
        </p>
      )}
      <Trouble error={change.error} />
      <div className="actions">
        {(!alphabet || isChanged) && (
          <Button
            tone="primary"
            label={t('spelling.accept')}
            onClick={() => change.mutate({ alphabet: each((kind) => listedIn(typed[kind])) })}
          />
        )}
        {alphabet && <Button label={t('spelling.propose')} onClick={() => change.mutate({ alphabet: null })} />}
      </div>
      {strays.length > 0 && (
        <>
          <p>{t('spelling.strays')}</p>
          <div className="actions">
            {strays.map(({ letter, uses, recordingId, id, text }) => (
              <Link key={letter} href={`/recordings/${recordingId}/${id}`} className="button small" title={text}>
                <bdi className="written">{letter}</bdi>
                {` × ${uses}`}
              </Link>
            ))}
          </div>
        </>
      )}
    </section>
  );
}
