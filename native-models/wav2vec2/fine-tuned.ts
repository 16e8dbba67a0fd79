/** A `Wav2Vec2ForCTC` checkpoint that someone has fine-tuned, used as it is. */
import { z } from 'zod';
import { CommunityBase } from '../community-base.ts';
import { greedyLabels } from '../decoding/greedy.ts';
import { timedWords } from '../decoding/words.ts';
import type { Machine } from '../graph/devices.ts';
import { compile, type Value } from '../graph/runtime.ts';
import { any, input } from '../graph/tensor.ts';
import { Problem } from '../problem.ts';
import type { Recognised } from '../recognised.ts';
import { blank, Units } from '../units.ts';
import { Checkpoint } from '../weights/checkpoint.ts';
import { Pretrained } from '../weights/pretrained.ts';
import { wav2vec2Config } from './encoder.ts';

const token = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]);
const tokenizerConfig = z.object({
  word_delimiter_token: token.default('|'),
  do_lower_case: z.boolean().default(false),
});

export function isWav2vec2(folder: string): boolean {
  return new Checkpoint(folder).config(z.object({ model_type: z.string() })).model_type === 'wav2vec2';
}

/** Our order of labels has the blank first and the space second. Markers such as `<unk>` spell nothing. */
function unitsOf(checkpoint: Checkpoint, padding: number) {
  const { word_delimiter_token, do_lower_case } = checkpoint.hasFile('tokenizer_config.json')
    ? checkpoint.json('tokenizer_config.json', tokenizerConfig)
    : tokenizerConfig.parse({});
  const vocabulary = Object.entries(checkpoint.json('vocab.json', z.record(z.string(), z.int())));
  const isSpace = (text: string) => text === word_delimiter_token || text === ' ';
  const letters = vocabulary.filter(([text, id]) => id !== padding && !isSpace(text) && !/^(<.+>|\[.+\])$/.test(text));
  const labels = new Map(letters.map(([, id], i) => [id, i + 2]));
  for (const [text, id] of vocabulary) if (isSpace(text)) labels.set(id, 1);
  return {
    labels,
    units: new Units(['', ' ', ...letters.map(([text]) => (do_lower_case ? text.toLowerCase() : text))]),
  };
}

export async function loadFineTuned(folder: string, machine: Machine = {}) {
  const checkpoint = new Checkpoint(folder);
  if (!checkpoint.has('lm_head.weight') || !checkpoint.hasFile('vocab.json')) {
    throw new Problem(
      `${folder}: this model has not been taught to write, or lacks its vocab.json. Give it to "init --base"`,
    );
  }
  const config = checkpoint.config(wav2vec2Config.extend({ pad_token_id: z.int() }));
  const { labels, units } = unitsOf(checkpoint, config.pad_token_id);
  const base = new CommunityBase(folder, { ...machine, layers: config.num_hidden_layers });
  const weights = new Pretrained(checkpoint, { precision: 'float32' });
  const head = await compile({ scores: weights.linear('lm_head', input('features', [any, base.width])).logSoftmax() });

  async function posteriorsOf(samples: Float32Array): Promise<Value> {
    const { scores } = await head.run({ features: await base.encode(samples) });
    const [[frames = 0, tokens = 0], size] = [scores.shape, units.symbols.length];
    const data = new Float32Array(frames * size).fill(-Infinity);
    for (const [at, score] of scores.data.entries()) {
      const to = Math.floor(at / tokens) * size + (labels.get(at % tokens) ?? blank);
      data[to] = Math.max(data[to]!, score);
    }
    return { data, shape: [frames, size] };
  }
  return {
    async recognise(samples: Float32Array): Promise<Recognised> {
      const posteriors = await posteriorsOf(samples);
      const words = timedWords(posteriors, greedyLabels(posteriors), units);
      return { text: words.map(({ text }) => text).join(' '), words };
    },
    async [Symbol.asyncDispose]() {
      await base[Symbol.asyncDispose]();
      await head[Symbol.asyncDispose]();
    },
  };
}
