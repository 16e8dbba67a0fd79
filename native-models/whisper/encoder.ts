import { z } from 'zod';
import { attention, convolve } from '../graph/layers.ts';
import { any, apply, integers, type Tensor } from '../graph/tensor.ts';
import type { Pretrained } from '../weights/pretrained.ts';

export const whisperConfig = z.object({
  model_type: z.literal('whisper'),
  d_model: z.int(),
  num_mel_bins: z.int(),
  encoder_layers: z.int(),
  encoder_attention_heads: z.int(),
  decoder_layers: z.int(),
  decoder_attention_heads: z.int(),
  max_source_positions: z.literal(1500),
  max_target_positions: z.int(),
  vocab_size: z.int(),
});
export type WhisperConfig = z.infer<typeof whisperConfig>;

/** [frames, mel bins] of up to 30 s → [frames / 2, hidden] */
export function whisperStem(features: Tensor, weights: Pretrained, config: WhisperConfig): Tensor {
  const stem = weights.at('encoder');
  const conv = (name: string, x: Tensor, stride: number) =>
    convolve(x, stem.tensor(`${name}.weight`), stem.tensor(`${name}.bias`), { stride, padding: [1, 1] }).gelu();
  const channels = features.transpose(1, 0).reshape(1, config.num_mel_bins, any);
  const x = conv('conv2', conv('conv1', channels, 1), 2)
    .reshape(config.d_model, any)
    .transpose(1, 0);
  return x.add(apply('Slice', [stem.tensor('embed_positions.weight'), integers([0]), x.lengths(0, 1)], x.shape));
}

export function whisperLayers(x: Tensor, weights: Pretrained, config: WhisperConfig, from: number, to: number): Tensor {
  const encoder = weights.at('encoder');
  for (let i = from; i < to; i++) {
    const w = encoder.at(`layers.${i}`);
    x = x.add(selfAttention(w.norm('self_attn_layer_norm', x), w.at('self_attn'), config.encoder_attention_heads));
    x = x.add(feedForward(x, w));
  }
  return to === config.encoder_layers ? encoder.norm('layer_norm', x) : x;
}

export function selfAttention(x: Tensor, w: Pretrained, heads: number): Tensor {
  return w.linear('out_proj', attention(w.linear('q_proj', x), w.linear('k_proj', x), w.linear('v_proj', x), heads));
}

export function feedForward(x: Tensor, layer: Pretrained): Tensor {
  return layer.linear('fc2', layer.linear('fc1', layer.norm('final_layer_norm', x)).gelu());
}
