/** The w2v-BERT 2.0 encoder: conformer blocks with relative-key attention. */
import { z } from 'zod';
import { attention, causalDepthwise, splitHeads } from '../graph/layers.ts';
import { any, type Tensor } from '../graph/tensor.ts';
import type { Pretrained } from '../weights/pretrained.ts';
import { byDistance } from './distances.ts';

export const w2vBertConfig = z.object({
  model_type: z.literal('wav2vec2-bert'),
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  left_max_position_embeddings: z.int(),
  right_max_position_embeddings: z.int(),
  position_embeddings_type: z.literal('relative_key'),
  hidden_act: z.enum(['swish', 'silu']),
  feature_projection_input_dim: z.literal(160),
});
type Config = z.infer<typeof w2vBertConfig>;

/** [2 × frames, 80] → [frames, hidden] */
export function w2vBertStem(filterbanks: Tensor, weights: Pretrained): Tensor {
  const projection = weights.at('feature_projection');
  return projection.linear(
    'projection',
    projection.norm('layer_norm', filterbanks.reshape(any, 2 * filterbanks.width)),
    'float32',
  );
}

export function w2vBertLayers(x: Tensor, weights: Pretrained, config: Config, from: number, to: number): Tensor {
  const heads = config.num_attention_heads;
  const spread = byDistance(x, heads, config.left_max_position_embeddings, config.right_max_position_embeddings);
  for (let i = from; i < to; i++) {
    const w = weights.at(`encoder.layers.${i}`);
    x = x.add(feedForward(w.norm('ffn1_layer_norm', x), w.at('ffn1')).mul(0.5));
    x = x.add(selfAttention(w.norm('self_attn_layer_norm', x), w.at('self_attn'), heads, spread));
    x = x.add(convolution(x, w.at('conv_module')));
    x = x.add(feedForward(w.norm('ffn2_layer_norm', x), w.at('ffn2')).mul(0.5));
    x = w.norm('final_layer_norm', x);
  }
  return x;
}

function feedForward(x: Tensor, w: Pretrained): Tensor {
  return w.linear('output_dense', w.linear('intermediate_dense', x).swish());
}

function selfAttention(x: Tensor, w: Pretrained, heads: number, spread: (scores: Tensor) => Tensor): Tensor {
  const query = w.linear('linear_q', x);
  const embeddings = w.tensor('distance_embedding.weight').mul(Math.sqrt(heads / x.width));
  const scores = splitHeads(query, heads).matmul(embeddings, { transposeB: true });
  const bias = spread(scores);
  return w.linear('linear_out', attention(query, w.linear('linear_k', x), w.linear('linear_v', x), heads, bias));
}

function convolution(x: Tensor, w: Pretrained): Tensor {
  const doubled = w.linear('pointwise_conv1', w.norm('layer_norm', x));
  const gated = doubled.slice(1, 0, x.width).mul(doubled.slice(1, x.width).sigmoid());
  const mixed = causalDepthwise(gated, w.tensor('depthwise_conv.weight'));
  return w.linear('pointwise_conv2', w.norm('depthwise_layer_norm', mixed).swish());
}
