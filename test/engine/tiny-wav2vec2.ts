import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomWeights } from './tiny-models.ts';

/** `base` has wav2vec2-base's form. `xls-r` has XLS-R's, with MMS's adapters. Both write a few letters. */
export function writeTinyWav2vec2(folder: string, form: 'base' | 'xls-r'): string {
  const [width, inner, channels, groups, layers] = [48, 64, 24, 4, 2];
  const isLarge = form === 'xls-r';
  const { add, norm, linear, save } = randomWeights(width, 1);
  const kernels = [10, 3, 3, 3, 3, 2, 2];
  for (const [i, size] of kernels.entries()) {
    const [layer, inputs] = [`wav2vec2.feature_extractor.conv_layers.${i}`, i ? channels : 1];
    add(`${layer}.conv.weight`, [channels, inputs, size], 2.5 / Math.sqrt(inputs * size));
    if (isLarge) add(`${layer}.conv.bias`, [channels], 0.1);
    if (isLarge || !i) norm(`${layer}.layer_norm`, channels);
  }
  norm('wav2vec2.feature_projection.layer_norm', channels);
  linear('wav2vec2.feature_projection.projection', width, channels);
  const conv = 'wav2vec2.encoder.pos_conv_embed.conv';
  add(`${conv}.${isLarge ? 'parametrizations.weight.original0' : 'weight_g'}`, [1, 1, 16], 0.3, 1);
  add(`${conv}.${isLarge ? 'parametrizations.weight.original1' : 'weight_v'}`, [width, width / groups, 16], 1);
  add(`${conv}.bias`, [width], 0.1);
  norm('wav2vec2.encoder.layer_norm');
  for (let i = 0; i < layers; i++) {
    const layer = `wav2vec2.encoder.layers.${i}`;
    for (const name of ['q', 'k', 'v', 'out']) linear(`${layer}.attention.${name}_proj`, width, width);
    for (const name of ['layer_norm', 'final_layer_norm']) norm(`${layer}.${name}`);
    linear(`${layer}.feed_forward.intermediate_dense`, inner, width);
    linear(`${layer}.feed_forward.output_dense`, width, inner);
    if (!isLarge) continue;
    norm(`${layer}.adapter_layer.norm`);
    linear(`${layer}.adapter_layer.linear_1`, 8, width);
    linear(`${layer}.adapter_layer.linear_2`, width, 8);
  }
  // As the usual fine-tuning scripts order them, with the padding last.
  const vocabulary = ['a', 'ŋ', '|', "'", 'é', '[UNK]', '[PAD]'];
  linear('lm_head', vocabulary.length, width);
  save(folder, {
    model_type: 'wav2vec2',
    hidden_size: width,
    intermediate_size: inner,
    num_hidden_layers: layers,
    num_attention_heads: 4,
    conv_dim: kernels.map(() => channels),
    conv_kernel: kernels,
    conv_stride: [5, 2, 2, 2, 2, 2, 2],
    conv_bias: isLarge,
    feat_extract_norm: isLarge ? 'layer' : 'group',
    feat_extract_activation: 'gelu',
    hidden_act: 'gelu',
    do_stable_layer_norm: isLarge,
    adapter_attn_dim: isLarge ? 8 : null,
    num_conv_pos_embeddings: 16,
    num_conv_pos_embedding_groups: groups,
    mask_time_prob: 0,
    vocab_size: vocabulary.length,
    pad_token_id: vocabulary.length - 1,
  });
  writeFileSync(join(folder, 'vocab.json'), JSON.stringify(Object.fromEntries(vocabulary.map((text, i) => [text, i]))));
  return folder;
}
