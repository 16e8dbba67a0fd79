/** JPEG and PNG, which every kind of lesson can hold. */
import { crc32 } from 'node:zlib';
import { imageMeta } from 'image-meta';
import { Problem } from '../problem.ts';

const mostPictureBytes = 2e6;
/** A small file can unpack to gigabytes. */
const mostPixels = 50e6;

export const pictureKind = (bytes: Uint8Array) => (bytes[0] === 0xff ? 'jpg' : 'png');
export const pictureType = (bytes: Uint8Array) => (pictureKind(bytes) === 'jpg' ? 'image/jpeg' : 'image/png');
export const dataUrl = (bytes: Uint8Array) =>
  `data:${pictureType(bytes)};base64,${Buffer.from(bytes).toString('base64')}`;

export function fitted(bytes: Uint8Array, mostWidth: number, mostHeight: number) {
  const { width = 1, height = 1 } = imageMeta(bytes);
  const scale = Math.min(mostWidth / width, mostHeight / height);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** Without what a camera adds, such as the place where it was taken. */
export function cleanPicture(name: string, given: Uint8Array): Uint8Array {
  const bytes = Buffer.from(given);
  if (bytes.length > mostPictureBytes)
    throw new Problem(`${name}: a picture may be ${mostPictureBytes / 1e6} MB at most`);
  try {
    const { type, orientation = 1 } = imageMeta(bytes);
    if (orientation > 1)
      throw new Problem(`${name}: this picture is stored on its side. Add it in the app, which turns it`);
    const clean = type === 'jpg' ? cleanJpeg(bytes) : type === 'png' ? cleanPng(bytes) : undefined;
    const { width = 0, height = 0 } = clean ? imageMeta(clean) : {};
    if (width * height > mostPixels)
      throw new Problem(`${name}: a picture may have ${mostPixels / 1e6} megapixels at most`);
    if (clean && width >= 1 && height >= 1) return clean;
  } catch (error) {
    if (error instanceof Problem) throw error;
  }
  throw new Problem(`${name}: this is not a JPEG or PNG picture, or it is damaged`);
}

const cleanJpeg = (bytes: Buffer) =>
  withoutParts(bytes, 2, (at) =>
    bytes[at + 1] === 0xda ? undefined : [2 + bytes.readUInt16BE(at + 2), [0xe1, 0xed, 0xfe].includes(bytes[at + 1]!)],
  );

/** Undefined if a chunk that is kept is damaged, or the last is missing. Whatever follows that one is dropped. */
function cleanPng(bytes: Buffer): Buffer | undefined {
  let [isSound, hasEnded] = [true, false];
  const clean = withoutParts(bytes, 8, (at) => {
    if (hasEnded) return [bytes.length, true];
    const [size, kind] = [12 + bytes.readUInt32BE(at), bytes.toString('latin1', at + 4, at + 8)];
    const [unwanted, end] = [/^(eXIf|[tzi](EX|TX)t)$/.test(kind), at + size - 4];
    isSound &&= unwanted || crc32(bytes.subarray(at + 4, end)) === bytes.readUInt32BE(end);
    hasEnded = kind === 'IEND';
    return [size, unwanted];
  });
  return isSound && hasEnded ? clean : undefined;
}

function withoutParts(
  bytes: Buffer,
  first: number,
  partAt: (at: number) => [size: number, unwanted: boolean] | undefined,
) {
  const kept = [bytes.subarray(0, first)];
  for (let at = first; at < bytes.length;) {
    const [size, unwanted] = partAt(at) ?? [bytes.length, false];
    if (!unwanted) kept.push(bytes.subarray(at, at + size));
    at += size;
  }
  return Buffer.concat(kept);
}
