/** The community base: a frozen pretrained encoder, cut after a layer, that turns speech into features at 50 Hz. */
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { compile, type Session, type Value } from './graph/runtime.ts';
import { any, input, sourcesOf, type Tensor } from './graph/tensor.ts';
import { Problem } from './problem.ts';
import { hop } from './signal/spectrum.ts';
import { w2vBertConfig, w2vBertEncoder } from './w2v-bert/encoder.ts';
import { filterbankInput, filterbanks } from './w2v-bert/features.ts';
import { wav2vec2Config, wav2vec2Encoder } from './wav2vec2/encoder.ts';
import { waveformInput } from './wav2vec2/features.ts';
import { Checkpoint } from './weights/checkpoint.ts';
import { type Precision, Pretrained } from './weights/pretrained.ts';
import { whisperConfig, whisperEncoder } from './whisper/encoder.ts';
import { logMel, logMelInput } from './whisper/features.ts';

export const framesPerSecond = 50;

export interface BaseOptions {
  layers: number;
  precision?: Precision;
  preparedFolder?: string;
}

export class CommunityBase implements AsyncDisposable {
  /** The same for the same weights and cut, on any machine and at either precision. */
  readonly id: string;
  readonly width: number;
  readonly #toInput: (samples: Float32Array) => Value;
  readonly #compile: () => Promise<Session<'features'>>;
  #session: Promise<Session<'features'>> | undefined;

  constructor(folder: string, { layers, precision = 'int8', preparedFolder }: BaseOptions) {
    const checkpoint = new Checkpoint(folder);
    const family = familyOf(checkpoint, precision);
    if (!Number.isInteger(layers) || layers < 1 || layers > family.layers) {
      throw new Problem(`${folder}: this model cannot be cut after layer ${layers}; choose from 1 to ${family.layers}`);
    }
    const features = family.encoder(layers);
    this.id = identify(features);
    this.width = features.width;
    this.#toInput = family.toInput;
    this.#compile = () => compile({ features }, { preparedFolder });
  }

  /** An utterance's 16 kHz samples, up to 30 s and with no padding → [frames, width]. The model loads on first use. */
  async encode(samples: Float32Array): Promise<Value> {
    this.#session ??= this.#compile();
    return (await (await this.#session).run({ sound: this.#toInput(samples) })).features;
  }

  /** Frees the model's memory. A later `encode` loads it again. */
  async [Symbol.asyncDispose](): Promise<void> {
    const session = await this.#session?.catch(() => undefined);
    this.#session = undefined;
    await session?.[Symbol.asyncDispose]();
  }
}

interface Family {
  layers: number;
  toInput(samples: Float32Array): Value;
  encoder(layers: number): Tensor;
}

function familyOf(checkpoint: Checkpoint, precision: Precision): Family {
  const schema = z.discriminatedUnion('model_type', [w2vBertConfig, whisperConfig, wav2vec2Config]);
  const config = checkpoint.json('config.json', schema);
  const weights = new Pretrained(checkpoint, { precision, perFrame: config.model_type !== 'wav2vec2-bert' });
  const hops = input('sound', [any, hop]);
  switch (config.model_type) {
    case 'wav2vec2-bert':
      return {
        layers: config.num_hidden_layers,
        toInput: filterbankInput,
        encoder: (layers) => w2vBertEncoder(filterbanks(hops), weights, config, layers),
      };
    case 'whisper':
      return {
        layers: config.encoder_layers,
        toInput: logMelInput,
        encoder: (layers) => whisperEncoder(logMel(hops, config.num_mel_bins), weights, config, layers),
      };
    case 'wav2vec2':
      return {
        layers: config.num_hidden_layers,
        toInput: waveformInput(checkpoint),
        encoder: (layers) => wav2vec2Encoder(input('sound', [any]), weights, config, layers),
      };
  }
}

function identify(features: Tensor): string {
  const fingerprints = sourcesOf([features])
    .keys()
    .flatMap((source) => (source.kind === 'constant' && source.storedAs ? [source.storedAs.split(' ')[0]] : []));
  const sorted = [...new Set(fingerprints)].sort();
  return createHash('sha256').update(sorted.join()).digest('hex').slice(0, 24);
}
