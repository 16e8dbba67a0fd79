/** Meta's Omnilingual encoders have XLS-R's form, under fairseq2's names and with no config file. */

const renames: [string, string][] = [
  ['encoder_frontend.feature_extractor.layers', 'feature_extractor.conv_layers'],
  ['encoder_frontend.post_extract_layer_norm', 'feature_projection.layer_norm'],
  ['encoder_frontend.model_dim_proj', 'feature_projection.projection'],
  ['encoder_frontend.pos_encoder', 'encoder.pos_conv_embed'],
  ['.self_attn_layer_norm', '.layer_norm'],
  ['.self_attn.output_proj', '.attention.out_proj'],
  ['.self_attn.', '.attention.'],
  ['.ffn_layer_norm', '.final_layer_norm'],
  ['.ffn.inner_proj', '.feed_forward.intermediate_dense'],
  ['.ffn.output_proj', '.feed_forward.output_dense'],
];

export const isOmnilingual = (tensor: string) => tensor.startsWith('encoder_frontend.model_dim_proj.');

export const asTransformersName = (tensor: string) =>
  renames.reduce((name, [from, to]) => name.replace(from, to), tensor);

/** Every size has these settings. */
export function omnilingualConfig(tensors: Iterable<string>) {
  const layers = [...tensors].filter((name) => /^encoder\.layers\.\d+\.layer_norm\.weight$/.test(name));
  return {
    model_type: 'wav2vec2',
    num_hidden_layers: layers.length,
    num_attention_heads: 16,
    conv_stride: [5, 2, 2, 2, 2, 2, 2],
    feat_extract_norm: 'layer',
    feat_extract_activation: 'gelu',
    hidden_act: 'gelu',
    do_stable_layer_norm: true,
    num_conv_pos_embedding_groups: 16,
  };
}
