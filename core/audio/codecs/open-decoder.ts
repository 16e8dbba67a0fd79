import type { Codec, Decoder } from '../track.ts';
import { openPcm } from './pcm.ts';

/** Each WebAssembly codec is loaded only when a file needs it. */
export async function openDecoder(codec: Codec, preferredRate?: number): Promise<Decoder> {
  switch (codec.name) {
    case 'pcm':
      return openPcm(codec);
    case 'mp3':
      return (await import('./mp3.ts')).openMp3();
    case 'opus':
      return (await import('./opus.ts')).openOpus(codec.config, preferredRate);
    case 'vorbis':
      return (await import('./vorbis.ts')).openVorbis(codec.headers);
    case 'flac':
      return (await import('./flac.ts')).openFlac();
    case 'aac':
    case 'alac':
      return (await import('./aac.ts')).openAac(codec.name, codec.config);
  }
}
