/** The terms that containers, which find packets and their times, share with codecs, which turn packets into sound. */

export interface PcmFormat {
  name: 'pcm';
  encoding: 'signed' | 'unsigned' | 'float' | 'alaw' | 'ulaw';
  /** Bytes in one sample of one channel. */
  width: number;
  littleEndian: boolean;
  channels: number;
  sampleRate: number;
}

export type Codec =
  | PcmFormat
  | { name: 'mp3' | 'flac' }
  | { name: 'aac' | 'alac' | 'opus'; config: Uint8Array }
  | { name: 'vorbis'; headers: Uint8Array[] };

/** Packets that follow each other with nothing missing. Times are seconds, and are below 0 for an encoder's lead-in. */
export interface Run {
  /** The same object for as long as one decoder should carry on. */
  codec: Codec;
  packets: Uint8Array[];
  /** When its sound starts or ends. With neither, it follows the run before. */
  start?: number;
  end?: number;
  /** Sound after this time is the encoder's padding. */
  cutoff?: number;
}

export type Fault = 'truncated' | 'damaged' | 'headerless';
export type Report = (fault: Fault) => void;

export interface Track {
  /** Seconds; may be an estimate. */
  duration: number;
  runs(report: Report): Iterable<Run> | AsyncIterable<Run>;
}

export interface Sound {
  sampleRate: number;
  channels: Float32Array[];
}

export interface Decoder extends Disposable {
  /** Throws on damaged packets. */
  decode(packets: Uint8Array[]): Sound | Promise<Sound>;
}

/** Why a file cannot be read, worded to follow its name. */
export class Unreadable extends Error {}

export const unsupported = (codec: string) =>
  new Unreadable(`its sound is stored as ${codec}, which Voicekeep cannot read. Convert a copy to WAV`);

export const brokenHeader = () => new Unreadable('its header is damaged or cut short, so no sound can be read');

export function checkLimits(sampleRate: number, channels: number): void {
  if (!(sampleRate >= 1000 && sampleRate <= 768_000))
    throw new Unreadable(`its sample rate is ${sampleRate} Hz, and Voicekeep reads 1000 to 768000 Hz`);
  if (!(channels >= 1 && channels <= 256))
    throw new Unreadable(`it has ${channels} channels, and Voicekeep reads 1 to 256`);
}
