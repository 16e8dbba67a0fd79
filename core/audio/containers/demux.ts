import { createRequire } from 'node:module';
import type * as Mediabunny from 'mediabunny';
import {
  brokenHeader,
  type Codec,
  checkLimits,
  type PcmFormat,
  type Report,
  Unreadable,
  unsupported,
} from '../track.ts';
import type { Reader } from './reader.ts';

// Its one-file CommonJS build loads in half the time of its many ES modules.
const bunny: typeof Mediabunny = createRequire(import.meta.url)('mediabunny');
bunny.Logging.level = bunny.LogLevel.Silent;

/** The sound track of an MP4, MOV or WebM file, as Mediabunny reads it. */
export interface Demuxed {
  id: number;
  /** The container's own name for the codec. */
  codecId: string;
  /** Throws if Voicekeep has no decoder for it. */
  codec(): Promise<Codec>;
  duration(): Promise<number>;
  /** From the packet that holds time `from`, or from the first. */
  packets(report: Report, from?: number): AsyncGenerator<Mediabunny.EncodedPacket>;
}

export async function demux(reader: Reader): Promise<Demuxed> {
  // A disk that fails must not pass for a damaged file, as Mediabunny's own complaints do.
  let readFailure: unknown;
  const read = (start: number, end: number) => {
    try {
      return reader.bytes(start, end - start);
    } catch (error) {
      readFailure = error;
      throw error;
    }
  };
  const input = new bunny.Input({
    formats: [bunny.MP4, bunny.QTFF, bunny.WEBM, bunny.MATROSKA],
    source: new bunny.CustomSource({
      getSize: () => reader.size,
      // Its cache is searched on every read, so it should hold a few large pieces.
      prefetchProfile: 'fileSystem',
      maxCacheSize: 1 << 20,
      read,
      handleUnhandledError() {}, // a read ahead that fails will fail again when its bytes are needed
    }),
  });
  const track = await input.getPrimaryAudioTrack().catch((error) => {
    throw error === readFailure ? error : brokenHeader();
  });
  if (!track) throw (await input.getTracks()).length ? new Unreadable('it has no sound track') : brokenHeader();
  const codecId = String(await track.getInternalCodecId());
  const sink = new bunny.EncodedPacketSink(track);
  return {
    id: track.id,
    codecId,
    codec: () => codecOf(track, codecId),
    duration: async () => (await track.getDurationFromMetadata()) || track.computeDuration(),
    async *packets(report, from) {
      try {
        let packet = (from === undefined ? null : await sink.getPacket(from)) ?? (await sink.getFirstPacket());
        for (; packet; packet = await sink.getNextPacket(packet)) yield packet;
      } catch (error) {
        if (error === readFailure) throw error;
        report('truncated');
      }
    },
  };
}

async function codecOf(track: Mediabunny.InputAudioTrack, codecId: string): Promise<Codec> {
  const name = await track.getCodec();
  if (name === 'mp3' || name === 'flac') return { name };
  if (name === 'aac' || name === 'opus') return { name, config: await configOf(track) };
  if (name === 'vorbis') return { name, headers: unlace(await configOf(track)) };
  const layout = name && pcmLayout(name);
  if (!layout) throw unsupported(name?.toUpperCase() ?? JSON.stringify(codecId));
  const [sampleRate, channels] = [await track.getSampleRate(), await track.getNumberOfChannels()];
  checkLimits(sampleRate, channels);
  return { name: 'pcm', ...layout, sampleRate, channels };
}

async function configOf(track: Mediabunny.InputAudioTrack): Promise<Uint8Array> {
  const description = (await track.getDecoderConfig())?.description;
  if (!(description instanceof Uint8Array)) throw brokenHeader();
  return description;
}

/** From Mediabunny's names, such as `pcm-s24be`. */
function pcmLayout(name: string): Pick<PcmFormat, 'encoding' | 'width' | 'littleEndian'> | undefined {
  if (name === 'alaw' || name === 'ulaw') return { encoding: name, width: 1, littleEndian: true };
  const [, kind, bits, bigEndian] = /^pcm-([suf])(\d+)(be)?$/.exec(name) ?? [];
  if (!kind) return undefined;
  const encoding = kind === 'f' ? 'float' : kind === 'u' ? 'unsigned' : 'signed';
  return { encoding, width: Number(bits) / 8, littleEndian: !bigEndian };
}

/** Vorbis's three headers, after a count and the sizes of the first two, each a sum of bytes that ends below 255. */
function unlace(config: Uint8Array): Uint8Array[] {
  let at = 1;
  const readSize = () => {
    let size = 0;
    for (; config[at] === 255; at++) size += 255;
    return size + config[at++]!;
  };
  const first = readSize();
  const second = first + readSize();
  const headers = config.subarray(at);
  return [headers.subarray(0, first), headers.subarray(first, second), headers.subarray(second)];
}
