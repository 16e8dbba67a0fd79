/** The wav2vec2 family, XLSR, XLS-R and MMS included: strided convolutions over the samples, then a transformer. */
import { z } from 'zod';
import { convolve } from '../graph/layers.ts';
import { any, apply, type Tensor } from '../graph/tensor.ts';
import type { Pretrained } from '../weights/pretrained.ts';
import { selfAttention } from '../whisper/encoder.ts';

const samplesPerFrame = 320;

export const wav2vec2Config = z.object({
  model_type: z.literal('wav2vec2'),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  conv_stride: z
    .array(z.int())
    .refine((all) => all.reduce((a, b) => a * b, 1) === samplesPerFrame, 'it must give 50 frames a second'),
  feat_extract_norm: z.enum(['group', 'layer']),
  feat_extract_activation: z.literal('gelu'),
  hidden_act: z.literal('gelu'),
  do_stable_layer_norm: z.boolean(),
  num_conv_pos_embedding_groups: z.int(),
  add_adapter: z.literal(false).optional(),
});
export type Wav2vec2Config = z.infer<typeof wav2vec2Config>;

/** From `extractFeatures` to [frames, hidden] */
export function wav2vec2Stem(features: Tensor, weights: Pretrained, config: Wav2vec2Config): Tensor {
  const [projection, encoder] = [weights.at('feature_projection'), weights.at('encoder')];
  let x = projection.linear('projection', projection.norm('layer_norm', features), 'float32');
  x = x.add(positions(x, encoder.at('pos_conv_embed.conv'), config));
  return config.do_stable_layer_norm ? x : encoder.norm('layer_norm', x);
}

export function wav2vec2Layers(x: Tensor, weights: Pretrained, config: Wav2vec2Config, from: number, to: number) {
  const [encoder, normsFirst] = [weights.at('encoder'), config.do_stable_layer_norm];
  for (let i = from; i < to; i++) {
    const w = encoder.at(`layers.${i}`);
    const block = (norm: string, run: (y: Tensor) => Tensor) =>
      normsFirst ? x.add(run(w.norm(norm, x))) : w.norm(norm, x.add(run(x)));
    x = block('layer_norm', (y) => selfAttention(y, w.at('attention'), config.num_attention_heads));
    x = block('final_layer_norm', (y) => feedForward(y, w.at('feed_forward')));
    if (w.has('adapter_layer.norm.weight')) x = x.add(languageAdapter(x, w.at('adapter_layer')));
  }
  return normsFirst && to === config.num_hidden_layers ? encoder.norm('layer_norm', x) : x;
}

const asChannels = (x: Tensor) => x.transpose(1, 0).reshape(1, x.width, any);
const asFrames = (x: Tensor) => x.reshape(x.shape[1]!, any).transpose(1, 0);

/** [samples] → [frames, channels] */
export function extractFeatures(samples: Tensor, weights: Pretrained, config: Wav2vec2Config): Tensor {
  const layers = weights.at('feature_extractor.conv_layers');
  let x = samples.reshape(1, 1, any);
  for (const [i, stride] of config.conv_stride.entries()) {
    const w = layers.at(`${i}`);
    x = convolve(x, w.tensor('conv.weight'), w.has('conv.bias') ? w.tensor('conv.bias') : undefined, { stride });
    if (config.feat_extract_norm === 'layer') x = asChannels(w.norm('layer_norm', asFrames(x)));
    // A group norm with one channel in each group.
    else if (!i)
      x = apply('InstanceNormalization', [x, w.tensor('layer_norm.weight'), w.tensor('layer_norm.bias')], x.shape);
    x = x.gelu();
  }
  return asFrames(x);
}

/** Its kernel is stored as a direction and a length for each tap, under either of PyTorch's names. */
function positions(x: Tensor, w: Pretrained, config: Wav2vec2Config): Tensor {
  const names = w.has('weight_g')
    ? ['weight_g', 'weight_v']
    : [0, 1].map((i) => `parametrizations.weight.original${i}`);
  const [length, direction] = names.map((name) => w.tensor(name)) as [Tensor, Tensor];
  const kernel = direction.mul(length.div(direction.mul(direction).sum([0, 1]).sqrt()));
  const padding: [number, number] = [kernel.width >> 1, (kernel.width - 1) >> 1];
  const groups = config.num_conv_pos_embedding_groups;
  return asFrames(convolve(asChannels(x), kernel, w.tensor('bias'), { padding, groups }).gelu());
}

function feedForward(x: Tensor, w: Pretrained): Tensor {
  return w.linear('output_dense', w.linear('intermediate_dense', x).gelu());
}

/** MMS has one in each layer. */
function languageAdapter(x: Tensor, w: Pretrained): Tensor {
  return w.linear('linear_2', w.linear('linear_1', w.norm('norm', x), 'float32').relu(), 'float32');
}
