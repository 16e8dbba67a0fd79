import { useQuery } from '@tanstack/react-query';
import { diffArrays } from 'diff';
import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import type { Revision } from '../../core/project/segments.ts';
import { stageOf } from '../../core/text/stage.ts';
import { api, ask } from '../backend/client.ts';
import { moment } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { useEditor } from './document.ts';
import { flush } from './outbox.ts';

const aspects = {
  times: ({ start, end }) => [start, end],
  speaker: ({ speaker }) => speaker,
  language: ({ language, wordTags }) => [language, wordTags],
  translation: ({ translations }) => translations,
  comment: ({ comment }) => comment,
  flag: ({ flagged }) => flagged,
  deleted: ({ deleted }) => deleted,
} satisfies Record<string, (revision: Revision) => unknown>;

const changedAspects = (now: Revision, before = now) =>
  (Object.keys(aspects) as (keyof typeof aspects)[]).filter(
    (key) => JSON.stringify(aspects[key](now)) !== JSON.stringify(aspects[key](before)),
  );

/** Whole words, so that no letter is parted from its marks. */
const tokens = (text: string): string[] => text.match(/\s+|\S+/g) ?? [];

function Difference({ before, now }: { before: string; now: string }) {
  return diffArrays(tokens(before), tokens(now)).map(({ added, removed, value }, i) => {
    const Tag = added ? 'ins' : removed ? 'del' : Fragment;
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move
    return <Tag key={i}>{value.join('')}</Tag>;
  });
}

export function HistoryDialog({ id, onClose }: { id: string; onClose(): void }) {
  const { t } = useTranslation();
  const { document } = useEditor();
  const { data = [], error } = useQuery({
    queryKey: ['history', id],
    queryFn: () => flush().then(() => ask(api.segments[':id'].history.$get({ param: { id } }))),
    gcTime: 0,
  });
  const restore = ({ text, draft, translations, wordTags, comment }: Revision) => {
    document.change([{ id, text, draft, reviewed: false, translations, wordTags, comment }]);
    onClose();
  };
  return (
    <Dialog wide title={t('history.title')} onClose={onClose}>
      <Trouble error={error} />
      <ul className="rows">
        {data.map((revision, i) => {
          const changed = changedAspects(revision, data[i + 1]).map((aspect) => t(`history.${aspect}`));
          const notes = [...revision.translations.map(({ text }) => text), revision.comment].filter(Boolean);
          return (
            <li key={revision.id}>
              <div>
                <p className="written" dir="auto">
                  <Difference before={data[i + 1]?.text ?? revision.text} now={revision.text} />
                </p>
                <p className="translation" dir="auto">
                  {notes.join(' · ')}
                </p>
                <small>
                  {[revision.author, moment(revision.created), t(`stage.${stageOf(revision)}`), ...changed].join(' · ')}
                </small>
              </div>
              {i > 0 && <Button small label={t('history.restore')} onClick={() => restore(revision)} />}
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
