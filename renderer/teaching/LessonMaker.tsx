import { ArrowLeft } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { type LessonFormat, type LessonKind, lessonKinds, type Paper, papers } from '../../core/lessons/kinds.ts';
import { ask, recordingApi } from '../backend/client.ts';
import { useLibrary, useProjectQuery, useStartJob } from '../backend/queries.ts';
import { Marks } from '../library/RecordingRow.tsx';
import { Notices } from '../parts/ClipButton.tsx';
import { Check, Choice } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { SpellingChoice } from '../spelling/SpellingChoice.tsx';
import { StoryPreview, WorksheetPreview } from './Preview.tsx';
import { SaveForLearners } from './SaveForLearners.tsx';

const kinds = Object.keys(lessonKinds) as LessonKind[];
const usualPaper = /-(US|CA|MX|CL|CO|GT|PH|VE)$/.test(navigator.language) ? 'letter' : 'a4';

export function LessonMaker({ id }: { id: string }) {
  const { t } = useTranslation();
  const entry = useLibrary().data?.find((own) => own.id === id);
  const [lesson, setLesson] = useState<LessonKind>('readAlong');
  const [wanted, setFormat] = useState<LessonFormat>();
  const [paper, setPaper] = useState<Paper>(usualPaper);
  const [drafts, setDrafts] = useState(false);
  const [spelling, setSpelling] = useState<string>();
  const start = useStartJob();
  const { data, error } = useProjectQuery(['story', id, JSON.stringify([spelling])], () =>
    ask(recordingApi.story.$get({ param: { id }, query: { spelling } })),
  );
  const formats: readonly LessonFormat[] = lessonKinds[lesson];
  const format = formats.find((own) => own === wanted) ?? formats[0]!;
  const lines = data?.filter(({ draft }) => drafts || !draft) ?? [];
  return (
    <div className="beside">
      <section className="card settings">
        <Choice
          label={t('lesson.step2')}
          value={lesson}
          onChange={setLesson}
          options={kinds.map((kind) => [kind, t(`lesson.${kind}`)])}
        />
        <small>{t(`lesson.${lesson}Text`)}</small>
        {formats.length > 1 && (
          <Choice
            label={t('export.format')}
            value={format}
            onChange={setFormat}
            options={formats.map((own) => [own, t(`export.${own}`)])}
          />
        )}
        {formats.includes('pdf') && (
          <Choice
            label={t('lesson.paper')}
            value={paper}
            onChange={setPaper}
            options={papers.map((own) => [own, t(`lesson.${own}`)])}
          />
        )}
        <SpellingChoice label={t('export.spelling')} value={spelling ?? ''} onChange={setSpelling} />
        {data?.some(({ draft }) => draft) && <Check label={t('lesson.drafts')} value={drafts} onChange={setDrafts} />}
        <strong>{t('lesson.step3')}</strong>
        {entry && (
          <SaveForLearners
            circle={entry.circle?.id}
            only={[id]}
            ready={lines.length > 0}
            onSave={(where) => start.mutate({ kind: 'lesson', id, lesson, format, paper, drafts, spelling, ...where })}
          />
        )}
      </section>
      <section className="card" aria-label={t('lesson.preview')}>
        <div className="actions">
          <h2 className="grows">
            <bdi>{entry?.title ?? t('lesson.preview')}</bdi>
          </h2>
          {entry && <Marks entry={entry} />}
          <Link href="/teaching/lessons" className="button small">
            <ArrowLeft />
            {t('lesson.otherStory')}
          </Link>
        </div>
        <Notices recordings={[id]} />
        <Trouble error={error} />
        {data && !lines.length && <p>{t('check.noText')}</p>}
        {lesson === 'worksheets' ? (
          <WorksheetPreview lines={lines} />
        ) : (
          <StoryPreview lines={lines} isHeard={lesson !== 'booklet'} />
        )}
      </section>
    </div>
  );
}
