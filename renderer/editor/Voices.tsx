/** The voices that were told apart in a recording, each to be named once. */
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { length } from '../../core/formats/spans.ts';
import { ask, recordingApi } from '../backend/client.ts';
import { useAction } from '../backend/queries.ts';
import { duration } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { PlayButton } from '../parts/PlayButton.tsx';
import { toggle } from '../parts/player.ts';
import { SpeakerSelect } from '../people/SpeakerSelect.tsx';
import { clipOf } from './commands.ts';
import { useDocument, useEditor } from './document.ts';
import { flush } from './outbox.ts';

export function Voices() {
  const { t } = useTranslation();
  const editor = useEditor();
  const { document, circle } = editor;
  const param = { id: document.id };
  // The backend is asked again only when the voices or their speakers change.
  const unsettled = useDocument(({ segments }) => {
    const open = segments.filter(({ voice, speaker, draft }) => voice !== null && (speaker === null || draft));
    return [...new Set(open.map(({ voice, speaker }) => `${voice} ${speaker}`))].sort().join();
  });
  const { data = [] } = useQuery({
    queryKey: ['voices', document.id, unsettled],
    queryFn: () => flush().then(() => ask(recordingApi.voices.$get({ param }))),
    enabled: !!unsettled,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const name = useAction((json: { number: number; speaker: string | null }) =>
    flush().then(() => ask(recordingApi.voices.$put({ param, json }))),
  );
  const voices = data.flatMap((voice) => {
    const { speaker, unnamed, drafted, soundsLike } = voice;
    return unnamed ? { ...voice, speaker: null, soundsLike: speaker ?? soundsLike } : drafted ? voice : [];
  });
  if (!unsettled || (voices.length < 2 && voices[0]?.speaker !== null)) return null;
  function listen(number: number): void {
    const own = document.state.segments.filter(({ voice }) => voice === number);
    const longest = own.sort((a, b) => length(b) - length(a))[0];
    if (longest) toggle({ ...clipOf(editor, longest), key: `voice ${number}`, loops: false });
  }
  return (
    <ul className="voices" aria-label={t('voices.title')}>
      {voices.map(({ number, seconds, speaker, soundsLike }) => (
        <li key={number}>
          <PlayButton clip={`voice ${number}`} onClick={() => listen(number)} />
          <div>
            {t('voices.number', { number })}
            <small>{duration(seconds)}</small>
          </div>
          {soundsLike && (
            <Button
              small
              icon={Check}
              label={t('voices.accept', { name: soundsLike })}
              onClick={() => name.mutate({ number, speaker: soundsLike })}
            />
          )}
          <SpeakerSelect
            label={t('voices.whose', { number })}
            nobody={t(soundsLike ? 'voices.other' : 'voices.who')}
            speaker={speaker}
            circle={circle}
            onChange={(chosen) => name.mutate({ number, speaker: chosen })}
          />
        </li>
      ))}
    </ul>
  );
}
