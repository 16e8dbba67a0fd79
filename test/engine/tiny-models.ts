import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../native-models/training/random.ts';
import { type FloatTensor, packTensors } from '../../native-models/weights/safetensors.ts';

/** Seeded random tensors, to be saved as a model's folder. */
export function randomWeights(width: number, seed: number) {
  const random = new Random(seed);
  const tensors = new Map<string, FloatTensor>();
  const add = (name: string, shape: number[], spread: number, centre = 0) => {
    const length = shape.reduce((a, b) => a * b);
    tensors.set(name, { shape, data: Float32Array.from({ length }, () => centre + random.between(-spread, spread)) });
  };
  const norm = (name: string, size = width) => {
    add(`${name}.weight`, [size], 0.2, 1);
    add(`${name}.bias`, [size], 0.1);
  };
  const linear = (name: string, rows: number, columns: number) => {
    add(`${name}.weight`, [rows, columns], 1.5 / Math.sqrt(columns));
    add(`${name}.bias`, [rows], 0.1);
  };
  const save = (folder: string, config: object) => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
    writeFileSync(join(folder, 'model.safetensors'), packTensors(tensors, { format: 'pt' }));
  };
  return { add, norm, linear, save };
}

/** A w2v-BERT of two narrow layers with seeded random weights, as a folder that transformers also opens. */
export function writeTinyW2vBert(folder: string, seed = 1): string {
  const [width, inner, heads, layers] = [64, 96, 4, 2];
  const { add, norm, linear, save } = randomWeights(width, seed);
  norm('feature_projection.layer_norm', 160);
  linear('feature_projection.projection', width, 160);
  for (let i = 0; i < layers; i++) {
    const layer = `encoder.layers.${i}`;
    for (const name of ['ffn1_', 'ffn2_', 'self_attn_', 'final_', 'conv_module.', 'conv_module.depthwise_']) {
      norm(`${layer}.${name}layer_norm`);
    }
    for (const name of ['ffn1', 'ffn2']) {
      linear(`${layer}.${name}.intermediate_dense`, inner, width);
      linear(`${layer}.${name}.output_dense`, width, inner);
    }
    for (const name of ['q', 'k', 'v', 'out']) linear(`${layer}.self_attn.linear_${name}`, width, width);
    add(`${layer}.self_attn.distance_embedding.weight`, [73, width / heads], 1);
    add(`${layer}.conv_module.pointwise_conv1.weight`, [2 * width, width, 1], 0.15);
    add(`${layer}.conv_module.depthwise_conv.weight`, [width, 1, 31], 0.2);
    add(`${layer}.conv_module.pointwise_conv2.weight`, [width, width, 1], 0.1);
  }
  const config = {
    model_type: 'wav2vec2-bert',
    hidden_size: width,
    intermediate_size: inner,
    num_hidden_layers: layers,
    num_attention_heads: heads,
    left_max_position_embeddings: 64,
    right_max_position_embeddings: 8,
    position_embeddings_type: 'relative_key',
    hidden_act: 'swish',
    feature_projection_input_dim: 160,
  };
  save(folder, config);
  return folder;
}
