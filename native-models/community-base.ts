/** The community base: a frozen pretrained encoder, cut after a layer, that turns speech into features at 50 Hz. */
import { createHash } from 'node:crypto';
import { type Family, familyOf } from './families.ts';
import { compileFastest, type Machine, type Precision } from './graph/devices.ts';
import type { Session, Value } from './graph/runtime.ts';
import { sourcesOf, type Tensor } from './graph/tensor.ts';
import { Problem } from './problem.ts';
import { trialSound } from './signal/trial-sound.ts';
import { Checkpoint } from './weights/checkpoint.ts';
import { type Change, Pretrained } from './weights/pretrained.ts';

export const framesPerSecond = 50;

export interface BaseOptions extends Machine {
  layers: number;
}

export class CommunityBase implements AsyncDisposable {
  /** The same for the same weights and cut, on any machine and at either precision. */
  readonly id: string;
  readonly width: number;
  readonly layers: number;
  /** The layers that the whole encoder has. */
  readonly depth: number;
  readonly machine: Machine;
  readonly #checkpoint: Checkpoint;
  readonly #family: Family;
  #session: Promise<Session<'features'>> | undefined;

  constructor(folder: string, { layers, ...machine }: BaseOptions) {
    this.#checkpoint = new Checkpoint(folder);
    this.#family = familyOf(this.#checkpoint);
    [this.layers, this.depth, this.machine] = [layers, this.#family.depth, machine];
    if (!Number.isInteger(layers) || layers < 1 || layers > this.depth) {
      throw new Problem(`${folder}: this model cannot be cut after layer ${layers}; choose from 1 to ${this.depth}`);
    }
    const { features } = this.#encoder('int8');
    this.id = identify(features);
    this.width = features.width;
  }

  #weights(precision: Precision, change?: Change): Pretrained {
    return new Pretrained(this.#checkpoint, { precision, perFrame: this.#family.perFrame, change });
  }

  #encoder(precision: Precision) {
    const weights = this.#weights(precision);
    return { features: this.#family.layers(this.#family.stem(weights), weights, 0, this.layers) };
  }

  /** An utterance's 16 kHz samples, up to 30 s and with no padding → [frames, width]. The model loads on first use. */
  async encode(samples: Float32Array): Promise<Value> {
    const { toInput } = this.#family;
    this.#session ??= compileFastest(
      {
        job: 'listening',
        id: this.id,
        build: (precision) => this.#encoder(precision),
        samples: () => [3, 5].map((seconds) => ({ sound: toInput(trialSound(seconds)) })),
      },
      this.machine,
    );
    return (await (await this.#session).run({ sound: toInput(samples) })).features;
  }

  /** Whether the folder has the weights up to this layer. A download may stop at the cut. */
  holds(layers: number): boolean {
    const has = (layer: number) => this.#checkpoint.hasAny(`encoder.layers.${layer}.`);
    return Array.from({ length: layers }, (_, layer) => layer).every(has);
  }

  /** Takes features on through the layers above the cut, up to `layers`. */
  above(features: Tensor, layers: number, precision: Precision, change?: Change): Tensor {
    return this.#family.layers(features, this.#weights(precision, change), this.layers, layers);
  }

  /** Frees the model's memory. A later `encode` loads it again. */
  async [Symbol.asyncDispose](): Promise<void> {
    const session = await this.#session?.catch(() => undefined);
    this.#session = undefined;
    await session?.[Symbol.asyncDispose]();
  }
}

function identify(features: Tensor): string {
  const fingerprints = sourcesOf([features])
    .keys()
    .flatMap((source) => (source.kind === 'constant' && source.storedAs ? [source.storedAs.split(' ')[0]] : []));
  const sorted = [...new Set(fingerprints)].sort();
  return createHash('sha256').update(sorted.join()).digest('hex').slice(0, 24);
}
