/** The recording in progress. It lives outside any screen, so that nothing in the interface can end it by accident. */
import { create } from 'zustand';
import type { Details } from '../../core/library/details.ts';
import { useProject } from '../backend/queries.ts';
import { type Microphone, openMicrophone } from './microphone.ts';
import { type Place, TakeSender } from './take-sender.ts';
import type { Piece } from './worklet.ts';

export interface Recorder {
  phase: 'idle' | 'recording' | 'paused' | 'saving' | 'saved';
  speaker?: string;
  /** Empty for the open vault. It outlasts a lock, so that a take never falls into the open unasked. */
  circle: string;
  seconds: number;
  /** The latest peak, from 0 to 1. */
  level: number;
  warning?: 'loud' | 'silent' | 'lost' | 'denied' | 'missing';
  /** Why samples are not reaching the disk. */
  trouble?: Error;
  recordingId?: string;
  /** A text that is being read aloud, the line that is shown, and where in the take that began. */
  script?: { lines: string[]; at: number; from?: Place };
}

const idle = { phase: 'idle', seconds: 0, level: 0 } as const;
export const useRecorder = create<Recorder>(() => ({ ...idle, circle: '' }));
export const useIsRecording = () => useRecorder(({ phase }) => phase !== 'idle' && phase !== 'saved');
const { getState, setState } = useRecorder;

/** Whether the circle that was chosen has been locked since. */
export function useIsShut(): boolean {
  const circle = useRecorder((state) => state.circle);
  return !useProject().circles.some(({ id }) => id === circle) && !!circle;
}

const [clipsAbove, silentBelow] = [0.99, 0.005];
const [clipShownFor, silentAfter, shortestLine] = [3, 5, 0.6]; // seconds

let microphone: Microphone | undefined;
let take: { sender: TakeSender; channels: 1 | 2; clippedAt: number; heardAt: number; pulse: number } | undefined;
let opening = false;

function onPiece({ bytes, peak }: Piece): void {
  if (!take) return;
  if (getState().phase === 'paused') {
    // Timers are slowed in a hidden page, and the audio thread is not.
    take.sender.wait();
    return;
  }
  take.sender.add(bytes);
  const seconds = getState().seconds + 0.1;
  if (peak >= clipsAbove) take.clippedAt = seconds;
  if (peak >= silentBelow) take.heardAt = seconds;
  const silent = seconds - take.heardAt > silentAfter ? 'silent' : undefined;
  setState({ seconds, level: peak, warning: seconds - take.clippedAt < clipShownFor ? 'loud' : silent });
}

function onLost(): void {
  microphone?.close();
  microphone = undefined;
  if (getState().phase !== 'saving') setState({ phase: 'paused', level: 0, warning: 'lost' });
}

/** Starts a take, or goes on with a paused one. */
export async function record(details: Details): Promise<void> {
  if (opening) return;
  opening = true;
  try {
    microphone ??= await openMicrophone({ onPiece, onLost }, take?.channels);
  } catch (error) {
    setState({ warning: (error as Error).name === 'NotAllowedError' ? 'denied' : 'missing' });
    return;
  } finally {
    opening = false;
  }
  const { channels } = microphone;
  take ??= {
    sender: new TakeSender({ channels, details, circle: getState().circle || undefined }, (trouble) =>
      setState({ trouble }),
    ),
    channels,
    clippedAt: -Infinity,
    heardAt: 0,
    pulse: window.setInterval(() => take?.sender.wait(), 1000),
  };
  setState({ phase: 'recording', warning: undefined });
}

export function goToLine(at: number): void {
  setState({ script: { ...getState().script!, at, from: take?.sender.place } });
}

/** A second click, or a skipped line, leaves too little sound to hold the line. */
export function keepLine(): void {
  const { lines, at, from } = getState().script!;
  const { id, seconds } = take!.sender.place;
  if (id !== (from?.id ?? id) || seconds - (from?.seconds ?? 0) >= shortestLine)
    take!.sender.noteLine({ number: at, text: lines[at]! }, from);
  goToLine(Math.min(at + 1, lines.length - 1));
}

export function pauseRecording(): void {
  setState({ phase: 'paused', warning: undefined });
}

export async function finishRecording(): Promise<void> {
  const wasRecording = getState().phase === 'recording';
  setState({ phase: 'saving' });
  // The last word is still on its way from the audio thread.
  if (wasRecording) await new Promise((resolve) => setTimeout(resolve, 250));
  microphone?.close();
  microphone = undefined;
  clearInterval(take!.pulse);
  const recordingId = await take!.sender.finish();
  take = undefined;
  setState({ phase: 'saved', recordingId, level: 0, warning: undefined });
}

export function resetRecorder(speaker?: string): void {
  if (!take) setState({ ...idle, speaker, circle: getState().circle }, true);
}

window.addEventListener('beforeunload', (event) => take && event.preventDefault());
