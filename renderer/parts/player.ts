/** The one thing that is playing, anywhere in the window. */
import { create } from 'zustand';
import { urlOf } from '../backend/client.ts';

export interface Clip {
  /** Tells the button that started it. */
  key: string;
  url: string;
  start: number;
  end: number;
  /** It repeats while looping is on. */
  loops?: boolean;
}

export const usePlayer = create<{ clip?: Clip; playing: boolean; slow: boolean; loop: boolean }>(() => ({
  playing: false,
  slow: false,
  loop: false,
}));

const audio = new Audio();
audio.preservesPitch = true;
let watcher: number | undefined;

/** Until its listening copy is made, a recording plays from the original. */
export const soundOf = (id: string, prepared: boolean) => urlOf(`recordings/${id}/${prepared ? 'sound' : 'original'}`);

export const position = () => audio.currentTime;

function pause(): void {
  audio.pause();
  clearInterval(watcher);
  usePlayer.setState({ playing: false });
}

export function play(clip: Clip, from = clip.start): void {
  if (audio.src !== clip.url || audio.error) audio.src = clip.url;
  audio.currentTime = from;
  usePlayer.setState({ clip, playing: true });
  const resume = () => audio.play().catch(({ name }) => name === 'AbortError' || pause());
  resume();
  clearInterval(watcher);
  // The element's own timeupdate comes only four times a second, which would run into the next word.
  watcher = window.setInterval(() => {
    if (audio.currentTime < clip.end && !audio.ended) return;
    if (!clip.loops || !usePlayer.getState().loop) return pause();
    audio.currentTime = clip.start;
    resume();
  }, 10);
}

/** Pauses the clip if it is playing, goes on if it was paused, and otherwise starts it. */
export function toggle(clip: Clip): void {
  const now = usePlayer.getState();
  const same = now.clip?.key === clip.key;
  if (same && now.playing) pause();
  else
    play(
      clip,
      same && position() > clip.start && position() < clip.end - 0.05 && !audio.ended ? position() : clip.start,
    );
}

export function setSlow(slow: boolean): void {
  audio.playbackRate = audio.defaultPlaybackRate = slow ? 0.65 : 1;
  usePlayer.setState({ slow });
}

export function stop(): void {
  pause();
  setSlow(false);
  audio.removeAttribute('src');
  audio.load();
  usePlayer.setState({ clip: undefined });
}

export const useIsPlaying = (key: string) => usePlayer(({ clip, playing }) => playing && clip?.key === key);
