/**
 * One step of Whisper's decoder over any set of rows. All rows share one key-value cache, and masks say which of its
 * entries, and which audio frames, each may attend to.
 */
import { splitHeads } from '../graph/layers.ts';
import { any, concat, input, integers, operation, Tensor } from '../graph/tensor.ts';
import type { Pretrained } from '../weights/pretrained.ts';
import { feedForward, type WhisperConfig } from './encoder.ts';

/** What each decoder layer needs of the encoder's output, computed once for each window. */
export function audioMemory(encoded: Tensor, weights: Pretrained, config: WhisperConfig): Record<string, Tensor> {
  const heads = config.decoder_attention_heads;
  const memory: Record<string, Tensor> = {};
  for (let i = 0; i < config.decoder_layers; i++) {
    const w = weights.at(`decoder.layers.${i}.encoder_attn`);
    memory[`audioKeys${i}`] = w
      .linear('k_proj', encoded)
      .transpose(1, 0)
      .reshape(heads, encoded.width / heads, any);
    memory[`audioValues${i}`] = splitHeads(w.linear('v_proj', encoded), heads);
  }
  return memory;
}

export function decoderStep(weights: Pretrained, config: WhisperConfig, endOfText: number, timingHeads: number[][]) {
  const { d_model: width, decoder_attention_heads: heads, vocab_size: vocabulary } = config;
  const size = width / heads;
  const decoder = weights.at('decoder');
  const seen = input('seen', [any, any]); // [rows, rows + cache], added to the scores
  const heard = input('heard', [any, any]); // [rows, audio frames], likewise
  const query = (w: Pretrained, x: Tensor) => splitHeads(w.linear('q_proj', x).mul(size ** -0.5), heads);
  const merge = (w: Pretrained, x: Tensor) => w.linear('out_proj', x.transpose(1, 0, 2).reshape(any, width));

  const embed = (table: string, name: string) => decoder.tensor(`${table}.weight`).rows(input(name, [any], 'int32'));
  let x = embed('embed_tokens', 'tokens').add(embed('embed_positions', 'positions'));
  const rowCount = x.lengths(0, 1);
  const added: Tensor[] = [];
  const timing: Tensor[] = [];
  for (let i = 0; i < config.decoder_layers; i++) {
    const layer = decoder.at(`layers.${i}`);
    const [self, cross] = [layer.at('self_attn'), layer.at('encoder_attn')];
    const normal = layer.norm('self_attn_layer_norm', x);
    const q = query(self, normal);
    const [k, v] = [splitHeads(self.linear('k_proj', normal), heads), splitHeads(self.linear('v_proj', normal), heads)];
    const [pastKeys, pastValues] = [input(`past${2 * i}`, k.shape), input(`past${2 * i + 1}`, v.shape)];
    const scores = concat(
      2,
      [k, pastKeys].map((keys) => q.matmul(keys, { transposeB: true })),
    );
    const lengths = concat(0, [rowCount, pastKeys.lengths(1, 2)]);
    const shares = operation('Split', [scores.add(seen).softmax(), lengths], { axis: 2 }, 2);
    const share = (index: number) => new Tensor(shares, scores.shape, 'float32', index);
    x = x.add(merge(self, share(0).matmul(v).add(share(1).matmul(pastValues))));
    added.push(k, v);

    const listening = query(cross, layer.norm('encoder_attn_layer_norm', x))
      .matmul(input(`audioKeys${i}`, [heads, size, any]))
      .add(heard)
      .softmax();
    x = x.add(merge(cross, listening.matmul(input(`audioValues${i}`, [heads, any, size]))));
    x = x.add(feedForward(x, layer));
    const timed = timingHeads.filter(([at]) => at === i).map(([, head]) => head!);
    if (timed.length) timing.push(listening.rows(integers(timed)));
  }

  const logProbabilities = decoder.linear('embed_tokens', decoder.norm('layer_norm', x)).logSoftmax();
  const text = logProbabilities.slice(1, 0, endOfText).add(input('suppressed', [endOfText]));
  const best = operation('TopK', [text, integers([1])], {}, 2);
  return {
    /** Of the likeliest text token */
    textScore: new Tensor(best, [any, 1]),
    textToken: new Tensor(best, [any, 1], 'int64', 1).cast('float32'),
    /** [rows, end of text and every token after it] */
    specialScores: logProbabilities.slice(1, endOfText, vocabulary),
    /** [2 × layers × heads, rows, size], for the cache */
    added: concat(0, added),
    /** [rows, timing heads, audio frames] */
    timing: concat(0, timing).transpose(1, 0, 2),
  };
}
