import { useTranslation } from 'react-i18next';
import { stageOf } from '../../core/text/stage.ts';
import { api, ask, recordingApi } from '../backend/client.ts';
import { useAction, useProjectQuery } from '../backend/queries.ts';
import { exactClock, moment } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { ClipButton, Notices } from '../parts/ClipButton.tsx';

const mostShown = 30;

export function Rivals() {
  const { t } = useTranslation();
  const { data = [] } = useProjectQuery(['rivals'], () => ask(api.exchange.rivals.$get()));
  const choose = useAction(({ id, revision }: { id: string; revision: string }) =>
    ask(recordingApi.choice.$put({ param: { id }, json: { revision } })),
  );
  if (!data.length) return null;
  return (
    <>
      <h2>{t('exchange.rivals', { number: data.length })}</h2>
      <p>{t('exchange.rivalsText')}</p>
      {data.slice(0, mostShown).map(({ id, recordingId, title, versions }) => (
        <section key={id} className="card">
          <h3>
            <bdi>{title}</bdi>
          </h3>
          <Notices recordings={[recordingId]} />
          <ul className="rows">
            {versions.map((own) => (
              <li key={own.revisionId}>
                <ClipButton recordingId={recordingId} start={own.start} end={own.end} />
                <div className="grows" dir="auto">
                  <p className="written">{own.deleted ? <del>{own.text}</del> : own.text}</p>
                  <p className="translation">
                    {[...own.translations.map(({ text }) => text), own.comment].filter(Boolean).join(' · ')}
                  </p>
                  <small>
                    {[
                      own.author,
                      moment(own.created),
                      `${exactClock(own.start)}–${exactClock(own.end)}`,
                      own.speaker,
                      t(`stage.${stageOf(own)}`),
                    ]
                      .filter(Boolean)
                      .join(' · ')}
                  </small>
                </div>
                <Button
                  small
                  label={t('learning.use')}
                  onClick={() => choose.mutate({ id: recordingId, revision: own.revisionId })}
                />
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
