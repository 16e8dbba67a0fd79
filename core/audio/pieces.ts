import { openDecoder } from './codecs/open-decoder.ts';
import { type Codec, checkLimits, type Decoder, type Report, type Sound, type Track } from './track.ts';

/** The sound of one run of packets, with the times its container claims for it, in seconds. */
export interface Piece extends Sound {
  length: number;
  start: number | undefined;
  cutoff: number | undefined;
}

/** Decodes a track. Packets that will not decode are left out, and the times of later ones show the hole. */
export async function* pieces(track: Track, report: Report, preferredRate?: number): AsyncGenerator<Piece> {
  let codec: Codec | undefined;
  let decoder: Decoder | undefined;
  const close = () => {
    decoder?.[Symbol.dispose]();
    decoder = undefined;
  };
  try {
    for await (const run of track.runs(report)) {
      if (run.codec !== codec) close();
      codec = run.codec;
      decoder ??= await openDecoder(codec, preferredRate);
      let sound: Sound;
      try {
        sound = await decoder.decode(run.packets);
      } catch {
        report('damaged');
        close(); // a decoder that failed halfway cannot be trusted with the next packet
        continue;
      }
      const { channels, sampleRate } = sound;
      const length = channels[0]?.length;
      if (!length) continue;
      checkLimits(sampleRate, channels.length);
      const start = run.end === undefined ? run.start : run.end - length / sampleRate;
      yield { channels, sampleRate, length, start, cutoff: run.cutoff };
    }
  } finally {
    close();
  }
}
