import type { ByteSource } from '../../byte-source.ts';
import { brokenHeader, type Track, Unreadable } from '../track.ts';
import { openAiff } from './aiff.ts';
import { openFlacFile } from './flac.ts';
import { skipId3 } from './id3.ts';
import { openMpeg } from './mpeg.ts';
import { findFrame } from './mpeg-frames.ts';
import { openOgg } from './ogg.ts';
import { Reader } from './reader.ts';
import { isHeaderlessWav, openHeaderlessWav, openWav } from './wav.ts';

/** AVI, Wave64, CAF, AU, MPEG video and their kin may hold MP3 frames, which the search for those would half read. */
const otherContainers = ['RIFF', 'RIFX', 'riff', 'caff', 'FORM', '.snd', 'FLV', '\0\0\x01\xba'];

/** Recognises a file by its content. */
export async function openTrack(source: ByteSource): Promise<Track> {
  if (!source.size) throw new Unreadable('the file is empty');
  const reader = new Reader(source);
  const head = reader.text(0, 12);
  if (/^(RIFF|RF64|BW64).{4}WAVE/s.test(head)) return openWav(reader);
  if (/^FORM.{4}AIF[FC]/s.test(head)) return openAiff(reader);
  if (head.startsWith('OggS')) return openOgg(reader);
  if (/^.{4}(ftyp|moov|mdat|wide|free|skip)/s.test(head)) return (await import('./mp4.ts')).openMp4(reader);
  if (head.startsWith('\x1a\x45\xdf\xa3')) return (await import('./webm.ts')).openWebm(reader);
  if (isHeaderlessWav(reader)) return openHeaderlessWav(reader);
  if (otherContainers.some((mark) => head.startsWith(mark))) throw unknownKind();
  const start = skipId3(reader, 0);
  if (reader.text(start, 4) === 'fLaC') return openFlacFile(reader, start);
  const frame = findFrame(reader, start, start + 65536);
  if (frame) return openMpeg(reader, frame);
  if (start >= reader.size) throw brokenHeader();
  throw unknownKind();
}

const unknownKind = () => new Unreadable('this is not a kind of audio or video that Voicekeep reads');
