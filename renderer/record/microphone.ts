import type { Piece } from './worklet.ts';
import worklet from './worklet.ts?worker&url';

export interface Microphone {
  channels: 1 | 2;
  close(): void;
}

interface Listeners {
  onPiece(piece: Piece): void;
  onLost(): void;
}

/** With `wanted`, it gives that many channels whatever the device has, so that a take can go on with another one. */
export async function openMicrophone({ onPiece, onLost }: Listeners, wanted?: 1 | 2): Promise<Microphone> {
  // These are on by default, and spoil an archival recording.
  const raw = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, voiceIsolation: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { ...raw, sampleRate: 48_000, sampleSize: 24 } });
  const track = stream.getAudioTracks()[0]!;
  const channels = wanted ?? ((track.getSettings().channelCount ?? 1) > 1 ? 2 : 1);
  const context = new AudioContext({ sampleRate: 48_000, latencyHint: 'playback' });
  await context.audioWorklet.addModule(worklet);
  const capture = new AudioWorkletNode(context, 'capture', {
    numberOfOutputs: 0,
    channelCount: channels,
    channelCountMode: 'explicit',
    processorOptions: { channels },
  });
  capture.port.onmessage = ({ data }) => onPiece(data);
  context.createMediaStreamSource(stream).connect(capture);
  track.onended = track.onmute = onLost;
  // A context stops when its output goes, as when a headset is unplugged.
  context.onstatechange = () => context.state === 'running' || onLost();
  return {
    channels,
    close() {
      track.onended = track.onmute = context.onstatechange = capture.port.onmessage = null;
      track.stop();
      context.close();
    },
  };
}
