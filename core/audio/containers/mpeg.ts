import type { Codec, Track } from '../track.ts';
import { skipId3 } from './id3.ts';
import { alike, type Frame, findFrame, frameAt } from './mpeg-frames.ts';
import type { Reader } from './reader.ts';
import { readSummary, type Summary } from './xing.ts';

/** Bytes of closing ID3 tag, which a summary may or may not count. */
const tagAllowance = 256;

/** A bare stream of MP3 or ADTS frames. They carry no times, so a frame's time comes from counting, lost ones too. */
export function openMpeg(reader: Reader, first: Frame): Track {
  const summary = readSummary(reader, first);
  const start = first.offset + (summary ? first.size : 0);
  const { lead = 0, tail = 0, frames: promised } = summary ?? {};
  const codec: Codec = first.kind === 'mp3' ? { name: 'mp3' } : { name: 'aac', config: aacConfig(reader, first) };
  const timeOf = (frames: number) => (frames * first.samples - lead) / first.sampleRate;
  const shortfall = first.offset + (summary?.bytes ?? 0) - reader.size;
  let survey: Survey | undefined;
  const surveyed = () => (survey ??= surveyFrames(reader, start, summary, shortfall));
  // Files joined end to end keep the first one's summary.
  const summaryHolds = promised !== undefined && Math.abs(shortfall) < tagAllowance;
  const trimmed = (frames: number) => timeOf(frames) - tail / first.sampleRate;

  return {
    duration: trimmed(summaryHolds ? promised : surveyed().frames),
    *runs(report) {
      let count = 0;
      let end = start;
      for (const { frame, skipped } of walk(reader, start)) {
        if (skipped) {
          count += Math.round(skipped * surveyed().lostPerByte);
          report('damaged');
        }
        end = frame.offset + frame.size;
        if (end > reader.size) break;
        const bytes = reader.bytes(frame.offset, frame.size);
        yield {
          codec,
          packets: [frame.kind === 'aac' ? bytes.subarray(bytes[1]! & 1 ? 7 : 9) : bytes],
          start: timeOf(count),
          cutoff: summaryHolds && count < promised ? trimmed(promised) : undefined,
        };
        count++;
      }
      if (end > reader.size || count + 1 < (promised ?? 0)) report('truncated');
    },
  };
}

/** Each frame, with the number of unreadable bytes before it. */
function* walk(reader: Reader, offset: number): Generator<{ frame: Frame; skipped: number }> {
  let previous: Frame | undefined;
  while (offset < reader.size) {
    let frame = frameAt(reader, offset);
    if (!frame || (previous && !alike(previous, frame))) {
      offset = skipId3(reader, offset);
      frame = findFrame(reader, offset);
    }
    if (!frame) return;
    yield { frame, skipped: frame.offset - offset };
    offset = frame.offset + frame.size;
    previous = frame;
  }
}

interface Survey {
  frames: number;
  /** Frames lost for each unreadable byte. */
  lostPerByte: number;
}

function surveyFrames(reader: Reader, start: number, summary: Summary | undefined, shortfall: number): Survey {
  let frames = 0;
  let bytes = 0;
  let unreadable = 0;
  let end = start;
  for (const { frame, skipped } of walk(reader, start)) {
    frames++;
    bytes += frame.size;
    unreadable += skipped;
    end = frame.offset + frame.size;
  }
  // Unless the file was also cut off or added to, the summary tells exactly how many frames are gone.
  const sameEnding = shortfall > -tagAllowance && end <= reader.size && reader.size - end < tagAllowance;
  const lost = summary?.frames && sameEnding ? summary.frames - frames : (unreadable * frames) / bytes;
  return unreadable && lost > 0
    ? { frames: frames + lost, lostPerByte: lost / unreadable }
    : { frames, lostPerByte: 0 };
}

/** The AudioSpecificConfig that an ADTS header stands for: object type, rate index and channel layout. */
function aacConfig(reader: Reader, frame: Frame): Uint8Array {
  const fields = reader.bytes(frame.offset + 2, 2).readUInt16BE();
  const config = (((fields >> 14) + 1) << 11) | (((fields >> 10) & 15) << 7) | (((fields >> 6) & 7) << 3);
  return Uint8Array.of(config >> 8, config);
}
