import { BookOpen } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { useLibrary } from '../backend/queries.ts';
import { duration } from '../language/format.ts';
import { matching } from '../library/matching.ts';
import { Marks } from '../library/RecordingRow.tsx';
import { TextField } from '../parts/fields.tsx';
import { LongList } from '../parts/LongList.tsx';
import { Empty } from '../parts/Screen.tsx';

export function Stories() {
  const { t } = useTranslation();
  const [words, setWords] = useState('');
  const all = useLibrary().data?.filter((own) => !own.binned && own.corrected + own.reviewed + own.draft > 0);
  if (all?.length === 0) return <Empty icon={BookOpen} title={t('lesson.none')} text={t('lesson.noneText')} />;
  const shown = matching(all ?? [], words, t);
  return (
    <>
      <h2>{t('lesson.step1')}</h2>
      <TextField unlabelled label={t('library.filter')} value={words} onChange={setWords} />
      <LongList items={shown} label={t('lesson.step1')} rowHeight={70}>
        {(entry) => {
          const { id, title, speakers, corrected, reviewed, closed } = entry;
          const checked = corrected + reviewed;
          // A closed story's own page says when it may be heard.
          return (
            <Link href={closed ? `/recordings/${id}` : `/teaching/lessons/${id}`} className="story">
              <div className="grows">
                <bdi className="name">{title}</bdi>
                <small>
                  {[...speakers, checked ? t('lesson.checked', { time: duration(checked) }) : t('stage.draft')].join(
                    ' · ',
                  )}
                </small>
              </div>
              <Marks entry={entry} />
            </Link>
          );
        }}
      </LongList>
    </>
  );
}
