/** The kinds of pretrained encoder, behind one interface. */
import { z } from 'zod';
import type { Value } from './graph/runtime.ts';
import { any, input, type Tensor } from './graph/tensor.ts';
import { hop } from './signal/spectrum.ts';
import { w2vBertConfig, w2vBertLayers, w2vBertStem } from './w2v-bert/encoder.ts';
import { filterbankInput, filterbanks } from './w2v-bert/features.ts';
import { extractFeatures, wav2vec2Config, wav2vec2Layers, wav2vec2Stem } from './wav2vec2/encoder.ts';
import { waveformInput } from './wav2vec2/features.ts';
import type { Checkpoint } from './weights/checkpoint.ts';
import type { Pretrained } from './weights/pretrained.ts';
import { whisperConfig, whisperLayers, whisperStem } from './whisper/encoder.ts';
import { logMel, logMelInput } from './whisper/features.ts';

export interface Family {
  depth: number;
  /** Whether int8 needs each frame scaled to its own peak. */
  perFrame: boolean;
  /** The value of the input `sound`. */
  toInput(samples: Float32Array): Value;
  /** From the input `sound` to a spectrum, or what the model has in its place: [rows, bins]. */
  front(weights: Pretrained): Tensor;
  rowsPerFrame: number;
  /** From that to the first layer's input, [frames, hidden]. */
  stem(front: Tensor, weights: Pretrained): Tensor;
  /** From the output of `from` layers to that of `to`. */
  layers(x: Tensor, weights: Pretrained, from: number, to: number): Tensor;
}

export function familyOf(checkpoint: Checkpoint): Family {
  const config = checkpoint.config(z.discriminatedUnion('model_type', [w2vBertConfig, whisperConfig, wav2vec2Config]));
  const hops = input('sound', [any, hop]);
  switch (config.model_type) {
    case 'wav2vec2-bert':
      return {
        depth: config.num_hidden_layers,
        perFrame: false,
        toInput: filterbankInput,
        front: () => filterbanks(hops),
        rowsPerFrame: 2,
        stem: w2vBertStem,
        layers: (x, weights, from, to) => w2vBertLayers(x, weights, config, from, to),
      };
    case 'whisper':
      return {
        depth: config.encoder_layers,
        perFrame: true,
        toInput: logMelInput,
        front: () => logMel(hops, config.num_mel_bins),
        rowsPerFrame: 2,
        stem: (front, weights) => whisperStem(front, weights, config),
        layers: (x, weights, from, to) => whisperLayers(x, weights, config, from, to),
      };
    case 'wav2vec2':
      return {
        depth: config.num_hidden_layers,
        perFrame: true,
        toInput: waveformInput(checkpoint),
        front: (weights) => extractFeatures(input('sound', [any]), weights, config),
        rowsPerFrame: 1,
        stem: (front, weights) => wav2vec2Stem(front, weights, config),
        layers: (x, weights, from, to) => wav2vec2Layers(x, weights, config, from, to),
      };
  }
}
