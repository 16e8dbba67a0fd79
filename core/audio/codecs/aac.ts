import { decoder as createDecoder } from '@audio/decode-aac';
import { type Decoder, unsupported } from '../track.ts';

/** AAC through FAAD2, which is under the GPL, and Apple Lossless from the same package. */
export async function openAac(name: 'aac' | 'alac', config: Uint8Array): Promise<Decoder> {
  const decoder = await createDecoder(name === 'aac' ? { asc: withoutUpsampling(config) } : { alac: config }).catch(
    () => {
      throw unsupported(`an unusual kind of ${name.toUpperCase()}`);
    },
  );
  // FAAD2 keeps back its first frame, and after that says nothing only when a frame is damaged.
  let primed = name === 'alac';
  return {
    decode(packets) {
      const { channelData, sampleRate } = decoder.decode(packets);
      if (primed && !channelData.length) throw new Error('The frame gave no sound');
      primed = true;
      return { sampleRate, channels: channelData };
    },
    [Symbol.dispose]: () => decoder.free(),
  };
}

/**
 * Unless its settings say "no SBR", FAAD2 runs any stream of 24 kHz or less through the filters of HE-AAC, which makes
 * a phone's 16 kHz recording 30 ms late. Told so, it still switches to HE-AAC when the frames hold it.
 */
function withoutUpsampling(config: Uint8Array): Uint8Array {
  const bareLowComplexity = config[0]! >> 3 === 2 && !config.subarray(2).some(Boolean);
  return bareLowComplexity ? Uint8Array.of(config[0]!, config[1]!, 0x56, 0xe5, 0) : config;
}
