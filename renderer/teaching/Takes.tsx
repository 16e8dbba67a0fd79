import type { InferResponseType } from 'hono/client';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { api, ask } from '../backend/client.ts';
import { useProjectQuery } from '../backend/queries.ts';
import { ClipButton, Notices } from '../parts/ClipButton.tsx';

const lookUp = api.dictionary['look-up'];

export const useLookUp = (words: string[], circle: string | undefined, drafts: boolean) =>
  useProjectQuery(['takes', JSON.stringify([words, circle, drafts])], () =>
    ask(lookUp.$post({ json: { words, circle, drafts } })),
  );

/** A word as it has been said, alone and in sentences. */
export function Takes({ clips, examples }: InferResponseType<typeof lookUp.$post>) {
  const { t } = useTranslation();
  return (
    <>
      <Notices recordings={[...clips, ...examples].map(({ recordingId }) => recordingId)} />
      <div className="actions">
        {clips.map((clip) => (
          <div key={`${clip.id} ${clip.start}`} className="take">
            <ClipButton {...clip} />
            <div>
              <bdi className="written">{clip.text}</bdi>
              <small>{clip.speaker}</small>
            </div>
          </div>
        ))}
      </div>
      {examples.map((line) => (
        <div key={line.id} className="hit example">
          <ClipButton {...line} />
          <div dir="auto">
            <p className="written">{line.text}</p>
            <p className="translation">{line.translations.map(({ text }) => text).join(' · ')}</p>
            <Link href={`/recordings/${line.recordingId}/${line.id}`}>{line.speaker ?? t('check.open')}</Link>
          </div>
        </div>
      ))}
    </>
  );
}
