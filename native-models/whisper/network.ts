/** Whisper's two graphs, and the key-value cache between decoder steps. */
import { compileFastest, type Machine, type Precision } from '../graph/devices.ts';
import { compile, type Feeds, type Session } from '../graph/runtime.ts';
import { any, input } from '../graph/tensor.ts';
import { hop, sampleRate } from '../signal/spectrum.ts';
import { trialSound } from '../signal/trial-sound.ts';
import type { Checkpoint } from '../weights/checkpoint.ts';
import { Pretrained } from '../weights/pretrained.ts';
import { audioMemory, decoderStep } from './decoder.ts';
import { type WhisperConfig, whisperConfig, whisperLayers, whisperStem } from './encoder.ts';
import { logMel, logMelInput } from './features.ts';
import type { Vocabulary } from './vocabulary.ts';

export const windowSeconds = 30;
export const windowFrames = 1500;
const hidden = -1e9;
const cacheGrowth = 48;

export interface Row {
  token: number;
  /** The cache entries of the tokens before it. A row's entry is the number of rows stepped before it. */
  after: number[];
  /** The audio frames it may hear; by default all. */
  frames?: [from: number, to: number];
}

/** What may follow a row, as log-probabilities. */
export interface Prediction {
  entry: number;
  /** The likeliest text token. */
  text: { token: number; score: number };
  /** Of the end of text, a language, a timestamp and the like. */
  special(token: number): number;
  /** [timing heads, audio frames] */
  timing: Float32Array;
}

export type Step = (rows: Row[]) => Promise<Prediction[]>;

type Decoder = Session<keyof ReturnType<typeof decoderStep>>;

export class Network implements AsyncDisposable {
  readonly config: WhisperConfig;
  readonly #encoder: Session<string>;
  readonly #decoder: Decoder;
  readonly #suppressed: Float32Array;

  private constructor(config: WhisperConfig, encoder: Session<string>, decoder: Decoder, vocabulary: Vocabulary) {
    this.config = config;
    this.#encoder = encoder;
    this.#decoder = decoder;
    this.#suppressed = new Float32Array(vocabulary.endOfText);
    for (const token of vocabulary.suppressed) if (token < vocabulary.endOfText) this.#suppressed[token] = hidden;
  }

  static async load(checkpoint: Checkpoint, vocabulary: Vocabulary, machine: Machine): Promise<Network> {
    const config = checkpoint.config(whisperConfig);
    const forFewRows = new Pretrained(checkpoint, { precision: machine.precision ?? 'int8' });
    function build(precision: Precision) {
      const weights = new Pretrained(checkpoint, { precision, perFrame: true });
      const stem = whisperStem(logMel(input('hops', [any, hop]), config.num_mel_bins), weights, config);
      return audioMemory(whisperLayers(stem, weights, config, 0, config.encoder_layers), weights, config);
    }
    const samples = () => Array(2).fill({ hops: logMelInput(trialSound(windowSeconds)) });
    const middleLayer = Array.from({ length: config.decoder_attention_heads }, (_, i) => [
      config.decoder_layers >> 1,
      i,
    ]);
    const step = decoderStep(forFewRows, config, vocabulary.endOfText, vocabulary.timingHeads ?? middleLayer);
    const encoder = await compileFastest({ job: 'contact', id: `${config.d_model}`, build, samples }, machine);
    // The decoder stays on the CPU: each of its small steps would copy the whole cache to a GPU.
    return new Network(config, encoder, await compile(step, { preparedFolder: machine.preparedFolder }), vocabulary);
  }

  /** Hears up to 30 s, and returns the decoder for it. */
  async hear(samples: Float32Array): Promise<Step> {
    // The decoder learned from whole windows, and repeats itself on anything shorter.
    const padded = new Float32Array(windowSeconds * sampleRate);
    padded.set(samples);
    const memory = await this.#encoder.run({ hops: logMelInput(padded) });

    const { decoder_layers: layers, decoder_attention_heads: heads } = this.config;
    const size = this.config.d_model / heads;
    const lanes = 2 * layers * heads;
    let [used, capacity, cache] = [0, 0, new Float32Array(0)]; // [lanes, capacity, size]
    return async (rows) => {
      if (used + rows.length > capacity) {
        const larger = used + rows.length + cacheGrowth;
        const grown = new Float32Array(lanes * larger * size);
        for (let lane = 0; lane < lanes; lane++) {
          grown.set(cache.subarray(lane * capacity * size, (lane * capacity + used) * size), lane * larger * size);
        }
        [capacity, cache] = [larger, grown];
      }
      const feeds: Feeds = { ...memory, ...rowFeeds(rows, used, capacity) };
      feeds.suppressed = { data: this.#suppressed, shape: [this.#suppressed.length] };
      for (let i = 0, length = heads * capacity * size; i < 2 * layers; i++) {
        feeds[`past${i}`] = { data: cache.subarray(i * length, (i + 1) * length), shape: [heads, capacity, size] };
      }
      const result = await this.#decoder.run(feeds);
      for (let lane = 0, length = rows.length * size; lane < lanes; lane++) {
        cache.set(result.added.data.subarray(lane * length, (lane + 1) * length), (lane * capacity + used) * size);
      }
      return rows.map((_, row) => {
        const part = ({ data }: { data: Float32Array }) =>
          data.subarray((row * data.length) / rows.length, ((row + 1) * data.length) / rows.length);
        const special = part(result.specialScores);
        return {
          entry: used++,
          text: { token: result.textToken.data[row]!, score: result.textScore.data[row]! },
          special: (token) => special[token - this.#suppressed.length] ?? -Infinity,
          timing: part(result.timing),
        };
      });
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#encoder[Symbol.asyncDispose]();
    await this.#decoder[Symbol.asyncDispose]();
  }
}

function rowFeeds(rows: Row[], used: number, capacity: number): Feeds {
  const columns = rows.length + capacity;
  const seen = new Float32Array(rows.length * columns).fill(hidden);
  const heard = new Float32Array(rows.length * windowFrames).fill(hidden);
  rows.forEach(({ after, frames = [0, windowFrames] }, row) => {
    for (const entry of [...after, used + row])
      seen[row * columns + (entry < used ? rows.length + entry : entry - used)] = 0;
    heard.subarray(row * windowFrames, (row + 1) * windowFrames).fill(0, ...frames);
  });
  return {
    tokens: { data: Int32Array.from(rows, (row) => row.token), shape: [rows.length] },
    positions: { data: Int32Array.from(rows, (row) => row.after.length), shape: [rows.length] },
    seen: { data: seen, shape: [rows.length, columns] },
    heard: { data: heard, shape: [rows.length, windowFrames] },
  };
}
