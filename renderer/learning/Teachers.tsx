import { useTranslation } from 'react-i18next';
import { ask, recordingApi } from '../backend/client.ts';
import { useAction, useLibrary } from '../backend/queries.ts';
import { duration } from '../language/format.ts';
import { Check } from '../parts/fields.tsx';
import { LongList } from '../parts/LongList.tsx';
import type { Learning } from './Progress.tsx';

/** The recordings that have checked text, each of which can be kept from teaching. */
export function Teachers({ recordings }: Pick<Learning, 'recordings'>) {
  const { t } = useTranslation();
  const seconds = new Map(recordings.map((recording) => [recording.id, recording.seconds]));
  const entries = useLibrary().data?.filter(({ id }) => seconds.has(id)) ?? [];
  const set = useAction(({ id, teaches }: { id: string; teaches: boolean }) =>
    ask(recordingApi.$patch({ param: { id }, json: { teaches } })),
  );
  return (
    <section className="card teachers">
      <h2>{t('learning.teachers')}</h2>
      <p>{t('learning.teachersText')}</p>
      <LongList items={entries} label={t('learning.teachers')} rowHeight={44}>
        {({ id, title, teaches }) => (
          <div className="teacher">
            <Check
              label={title}
              value={set.isPending && set.variables.id === id ? set.variables.teaches : teaches}
              onChange={(on) => set.mutate({ id, teaches: on })}
            />
            <small>{duration(seconds.get(id)!)}</small>
          </div>
        )}
      </LongList>
    </section>
  );
}
