import { extname } from 'node:path';

// ELAN writes audio/* or video/* for media it has no closer name for.
const extensionsByType = {
  'audio/x-wav': ['.wav', '.wave', '.bwf', '.rf64'],
  'audio/*': '.flac .mp3 .mp2 .m4a .m4b .aac .ogg .oga .opus .aif .aiff .aifc .weba .mka'.split(' '),
  'video/mp4': ['.mp4', '.m4v'],
  'video/quicktime': ['.mov'],
  'video/*': ['.webm', '.mkv'],
};
const types = new Map(
  Object.entries(extensionsByType).flatMap(([type, extensions]) => extensions.map((ending) => [ending, type] as const)),
);

/** Lower case, with the dot. For finding recordings in folders: decoding goes by content. */
export const audioExtensions: ReadonlySet<string> = new Set(types.keys());

/** The MIME_TYPE of an ELAN MEDIA_DESCRIPTOR. */
export function mimeType(fileName: string): string {
  return types.get(extname(fileName).toLowerCase()) ?? 'unknown';
}
