/** The community base: a frozen pretrained encoder, cut after a layer, that turns speech into features at 50 Hz. */
import { createHash } from 'node:crypto';
import { type Family, familyOf } from './families.ts';
import { compileFastest, type Machine, type Precision } from './graph/devices.ts';
import { compile, type Session, type Value } from './graph/runtime.ts';
import { any, sourcesOf, type Tensor } from './graph/tensor.ts';
import { Problem } from './problem.ts';
import { trialSound } from './signal/trial-sound.ts';
import { Checkpoint } from './weights/checkpoint.ts';
import { type Change, Pretrained } from './weights/pretrained.ts';

export const framesPerSecond = 50;

export interface BaseOptions extends Machine {
  layers: number;
}

/** Turns an utterance's 16 kHz samples, up to 30 s and with no padding, into [frames, width]. */
export interface Encoder {
  id: string;
  width: number;
  encode(samples: Float32Array): Promise<Value>;
}

/** A deep head needs what the features were made from. */
export type Features = Value & { front?: Value };

export class CommunityBase implements Encoder, AsyncDisposable {
  /** The same for the same weights and cut, on any machine and at either precision. */
  readonly id: string;
  readonly width: number;
  readonly layers: number;
  /** The layers that the whole encoder has. */
  readonly depth: number;
  readonly machine: Machine;
  /** What the base hears before its first layer: for most, a spectrum, with `bins` values once or twice a frame. */
  readonly front: Encoder & { bins: number };
  readonly #checkpoint: Checkpoint;
  readonly #family: Family;
  #session: Promise<Session<'features' | 'front'>> | undefined;
  #frontSession: Promise<Session<'front'>> | undefined;

  constructor(folder: string, { layers, ...machine }: BaseOptions) {
    this.#checkpoint = new Checkpoint(folder);
    this.#family = familyOf(this.#checkpoint);
    [this.layers, this.depth, this.machine] = [layers, this.#family.depth, machine];
    if (!Number.isInteger(layers) || layers < 1 || layers > this.depth) {
      throw new Problem(`${folder}: this model cannot be cut after layer ${layers}; choose from 1 to ${this.depth}`);
    }
    const { features, front } = this.#encoder('int8');
    this.id = identify(features);
    this.width = features.width;
    this.front = {
      id: `${this.id}-front`,
      bins: front.width,
      width: front.width * this.#family.rowsPerFrame,
      encode: async (samples) => {
        this.#frontSession ??= compile({ front });
        return this.#inFrames((await (await this.#frontSession).run({ sound: this.#family.toInput(samples) })).front);
      },
    };
  }

  #weights(precision: Precision, change?: Change): Pretrained {
    return new Pretrained(this.#checkpoint, { precision, perFrame: this.#family.perFrame, change });
  }

  #encoder(precision: Precision) {
    const weights = this.#weights(precision);
    const front = this.#family.front(weights);
    return { front, features: this.#family.layers(this.#family.stem(front, weights), weights, 0, this.layers) };
  }

  #inFrames(rows: Value): Value {
    const { width } = this.front;
    const data = new Float32Array(Math.ceil(rows.data.length / width) * width);
    data.set(rows.data);
    return { data, shape: [data.length / width, width] };
  }

  /** The model loads on first use. */
  async encode(samples: Float32Array): Promise<Features> {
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
    const { features, front } = await (await this.#session).run({ sound: toInput(samples) });
    return { ...features, front: this.#inFrames(front) };
  }

  /** Whether the folder has the weights up to this layer. A download may stop at the cut. */
  holds(layers: number): boolean {
    const has = (layer: number) => this.#checkpoint.hasAny(`encoder.layers.${layer}.`);
    return Array.from({ length: layers }, (_, layer) => layer).every(has);
  }

  /** From the front to the output at the cut and at `layers`, with a change to each linear map of the layers. */
  through(front: Tensor, layers: number, precision: Precision, change?: Change): [atCut: Tensor, atTop: Tensor] {
    const weights = this.#weights(precision, change);
    const first = this.#family.stem(front.reshape(any, this.front.bins), this.#weights(precision));
    const atCut = this.#family.layers(first, weights, 0, this.layers);
    return [atCut, this.#family.layers(atCut, weights, this.layers, layers)];
  }

  /** Frees the model's memory. A later `encode` loads it again. */
  async [Symbol.asyncDispose](): Promise<void> {
    const sessions = [this.#session, this.#frontSession];
    this.#session = this.#frontSession = undefined;
    for (const session of sessions) await (await session?.catch(() => undefined))?.[Symbol.asyncDispose]();
  }
}

function identify(features: Tensor): string {
  const fingerprints = sourcesOf([features])
    .keys()
    .flatMap((source) => (source.kind === 'constant' && source.storedAs ? [source.storedAs.split(' ')[0]] : []));
  const sorted = [...new Set(fingerprints)].sort();
  return createHash('sha256').update(sorted.join()).digest('hex').slice(0, 24);
}
