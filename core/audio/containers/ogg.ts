import { brokenHeader, type Codec, type Report, type Run, type Track, Unreadable, unsupported } from '../track.ts';
import { type Page, pages } from './ogg-pages.ts';
import type { Reader } from './reader.ts';

/** How one codec is laid out in Ogg. */
interface Mapping {
  headerCount: number;
  granuleRate: number;
  preSkip: number;
  codec(headers: Buffer[]): Codec;
}

function mappingOf({ pieces: [head] }: Page): Mapping | undefined {
  const mark = head?.toString('latin1', 0, 8) ?? '';
  if (!head) return undefined;
  if (mark === 'OpusHead') {
    const preSkip = head.readUInt16LE(10);
    return { headerCount: 2, granuleRate: 48000, preSkip, codec: () => ({ name: 'opus', config: head }) };
  }
  if (mark.startsWith('\x01vorbis')) {
    const granuleRate = head.readUInt32LE(12);
    return { headerCount: 3, granuleRate, preSkip: 0, codec: (headers) => ({ name: 'vorbis', headers }) };
  }
  if (mark.startsWith('\x7fFLAC')) {
    const granuleRate = head.readUIntBE(27, 3) >> 4;
    return { headerCount: 1 + head.readUInt16BE(7), granuleRate, preSkip: 0, codec: () => ({ name: 'flac' }) };
  }
  if (mark.startsWith('Speex')) throw unsupported('Speex');
  return undefined;
}

/** Room for two whole pages at the end of the file. */
const tailSize = 1 << 17;

export function openOgg(reader: Reader): Track {
  const openers = [];
  for (const page of pages(reader, 0)) {
    if (!page.first) break;
    openers.push(page);
  }
  if (!openers.length) throw brokenHeader();
  const opener = openers.find(mappingOf);
  if (!opener) throw new Unreadable('it has no sound track');
  const { preSkip, granuleRate } = mappingOf(opener)!;
  const granules = pages(reader, Math.max(0, reader.size - tailSize)).map((page) => page.granule);
  return {
    duration: (Math.max(preSkip, ...granules) - preSkip) / granuleRate,
    runs: (report) => runs(reader, report),
  };
}

/** Files joined end to end are a chain of streams, each with its own headers and its own count of samples. */
function* runs(reader: Reader, report: Report): Generator<Run> {
  let stream: Stream | undefined;
  for (const page of pages(reader, 0)) {
    // A first page among the headers opens another track, not the next link of the chain.
    const mapping = page.first && (!stream || stream.codec) ? mappingOf(page) : undefined;
    if (mapping) stream = new Stream(page, mapping, stream?.end ?? 0);
    if (page.serial !== stream?.serial) continue;
    const run = stream.read(page, report);
    if (run) yield run;
  }
  if (!stream?.closed) report('truncated');
}

class Stream {
  readonly serial: number;
  codec: Codec | undefined;
  closed = false;
  /** Seconds, as of the last page read. */
  end: number;
  readonly #mapping: Mapping;
  readonly #origin: number;
  readonly #headers: Buffer[] = [];
  #sequence: number;
  #unfinished: Buffer[] = [];
  #started = false;

  constructor(opener: Page, mapping: Mapping, start: number) {
    this.serial = opener.serial;
    this.end = start;
    this.#sequence = opener.sequence;
    this.#mapping = mapping;
    this.#origin = start - mapping.preSkip / mapping.granuleRate;
  }

  read(page: Page, report: Report): Run | undefined {
    const afterGap = page.sequence !== this.#sequence;
    if (afterGap) {
      if (!this.codec) throw brokenHeader();
      report('damaged');
      this.#unfinished = [];
    }
    this.#sequence = page.sequence + 1;
    this.closed = page.last;

    const packets = this.#packetsOf(page);
    if (!this.codec) {
      this.#headers.push(...packets.splice(0, this.#mapping.headerCount - this.#headers.length));
      if (this.#headers.length === this.#mapping.headerCount) this.codec = this.#mapping.codec(this.#headers);
    }
    if (!this.codec || !packets.length) return undefined;

    const start = this.#started ? undefined : this.#origin;
    this.#started = true;
    this.end = this.#origin + page.granule / this.#mapping.granuleRate;
    // The last page's granule stops short of its packets' end, to cut the padding off.
    if (page.last && !afterGap) return { codec: this.codec, packets, start, cutoff: this.end };
    return { codec: this.codec, packets, end: this.end };
  }

  #packetsOf(page: Page): Buffer[] {
    const packets = [...page.pieces];
    const orphaned = page.continued && !this.#unfinished.length;
    if (packets.length) {
      if (orphaned) packets.shift();
      else if (page.continued) packets[0] = Buffer.concat([...this.#unfinished, packets[0]!]);
      this.#unfinished = [];
    } else if (orphaned) return packets;
    if (page.unfinished) this.#unfinished.push(page.unfinished);
    return packets;
  }
}
