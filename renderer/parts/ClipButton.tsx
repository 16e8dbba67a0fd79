import type { Span } from '../../core/formats/spans.ts';
import { ask, recordingApi } from '../backend/client.ts';
import { useLibrary } from '../backend/queries.ts';
import { PlayButton } from './PlayButton.tsx';
import { soundOf, toggle } from './player.ts';
import { showTrouble } from './Toasts.tsx';

/** Plays a stretch of any recording. */
export function ClipButton({ recordingId: id, start, end }: Span & { recordingId: string }) {
  const key = `${id} ${start} ${end}`;
  async function play() {
    const { prepared } = await ask(recordingApi.$get({ param: { id } }));
    if (!prepared) await ask(recordingApi.visit.$post({ param: { id }, json: { timed: false } }));
    toggle({ key, url: soundOf(id, true), start, end });
  }
  return <PlayButton clip={key} onClick={() => play().catch(showTrouble)} />;
}

/** What must be said before these recordings are heard. */
export function Notices({ recordings }: { recordings: string[] }) {
  const all = useLibrary().data?.flatMap(({ id, notices }) => (recordings.includes(id) ? notices : [])) ?? [];
  return all.length > 0 && <p className="notice">{[...new Set(all)].join(' ')}</p>;
}
