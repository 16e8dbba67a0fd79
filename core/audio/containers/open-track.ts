import type { ByteSource } from '../../byte-source.ts';
import { type Track, Unreadable } from '../track.ts';
import { openAiff } from './aiff.ts';
import { skipId3 } from './id3.ts';
import { openMpeg } from './mpeg.ts';
import { findFrame } from './mpeg-frames.ts';
import { openOgg } from './ogg.ts';
import { Reader } from './reader.ts';
import { openWav } from './wav.ts';

/** Recognises a file by its content. */
export async function openTrack(source: ByteSource): Promise<Track> {
  if (!source.size) throw new Unreadable('the file is empty');
  const reader = new Reader(source);
  const head = reader.text(0, 12);
  if (/^(RIFF|RF64|BW64).{4}WAVE/s.test(head)) return openWav(reader);
  if (/^FORM.{4}AIF[FC]/s.test(head)) return openAiff(reader);
  if (head.startsWith('OggS')) return openOgg(reader);
  const start = skipId3(reader, 0);
  const frame = findFrame(reader, start, start + 65536);
  if (frame) return openMpeg(reader, frame);
  throw new Unreadable('this is not a kind of audio or video that Voicekeep reads');
}
