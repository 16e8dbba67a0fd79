import { BookOpen } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { fold } from '../../core/text/matching.ts';
import { useLibrary } from '../backend/queries.ts';
import { duration } from '../language/format.ts';
import { TextField } from '../parts/fields.tsx';
import { LongList } from '../parts/LongList.tsx';
import { Empty } from '../parts/Screen.tsx';

export function Stories() {
  const { t } = useTranslation();
  const [words, setWords] = useState('');
  const all = useLibrary().data?.filter(
    (own) => !own.binned && !own.closed && own.corrected + own.reviewed + own.draft > 0,
  );
  if (all?.length === 0) return <Empty icon={BookOpen} title={t('lesson.none')} text={t('lesson.noneText')} />;
  const shown = all?.filter(({ title, speakers }) => fold([title, ...speakers].join(' ')).includes(fold(words))) ?? [];
  return (
    <>
      <h2>{t('lesson.step1')}</h2>
      <TextField unlabelled label={t('library.filter')} value={words} onChange={setWords} />
      <LongList items={shown} label={t('lesson.step1')} rowHeight={70}>
        {({ id, title, speakers, corrected, reviewed }) => (
          <Link href={`/teaching/lessons/${id}`} className="story">
            <bdi>{title}</bdi>
            <small>{[...speakers, t('lesson.checked', { time: duration(corrected + reviewed) })].join(' · ')}</small>
          </Link>
        )}
      </LongList>
    </>
  );
}
