/** Silero VAD v6, laid out so that many 32 ms frames go through in one run. */
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { linear } from '../graph/layers.ts';
import { compile, type Value } from '../graph/runtime.ts';
import { any, apply, concat, input, operation, Tensor } from '../graph/tensor.ts';
import { Checkpoint } from '../weights/checkpoint.ts';
import { Pretrained } from '../weights/pretrained.ts';

export const voiceFrame = 512;
const context = 64;
const units = 128;

function silero(w: Pretrained) {
  // Frames lie along the last axis of a 2-D convolution, which makes each layer one large matrix product.
  const conv = (name: string, x: Tensor, stride: number, pad: number, bias = true) => {
    const kernel = w.tensor(`${name}.weight`);
    const inputs = [x, kernel.reshape(...kernel.shape, 1), bias ? w.tensor(`${name}.bias`) : undefined];
    return apply('Conv', inputs, [1, kernel.shape[0]!, any, any], { strides: [stride, 1], pads: [pad, 0, pad, 0] });
  };
  const samples = input('frames', [any, context + voiceFrame]).transpose(1, 0);
  const mirrored = concat(0, [samples, samples.slice(0, -context - 1, -1).reverse(0)]);
  const parts = conv('stft_conv', mirrored.reshape(1, 1, mirrored.shape[0]!, any), 128, 0, false);
  const squares = parts.mul(parts);
  let x = squares.slice(1, 0, 129).add(squares.slice(1, 129)).sqrt();
  for (const [i, stride] of [1, 2, 2, 1].entries()) x = conv(`conv${i + 1}`, x, stride, 1).relu();

  // PyTorch orders the gates input, forget, cell, output; ONNX wants input, output, forget, cell.
  const gates = (name: string) => {
    const all = w.tensor(`lstm_cell.${name}`);
    return concat(
      0,
      [0, 3, 1, 2].map((gate) => all.slice(0, gate * units, (gate + 1) * units)),
    );
  };
  const sequence = x.reshape(units, 1, any).transpose(2, 1, 0);
  const matrices = ['weight_ih', 'weight_hh'].map((name) => gates(name).reshape(1, 4 * units, units));
  const biases = concat(0, [gates('bias_ih'), gates('bias_hh')]).reshape(1, any);
  const state = ['hidden', 'cell'].map((name) => input(name, [1, 1, units]));
  const lstm = operation('LSTM', [sequence, ...matrices, biases, undefined, ...state], { hidden_size: units }, 3);
  const output = (index: number) => new Tensor(lstm, [any, 1, units], 'float32', index);
  const last = w.tensor('final_conv.weight').reshape(1, units);
  const speech = linear(output(0).reshape(any, units).relu(), last, w.tensor('final_conv.bias')).sigmoid();
  return { speech, nextHidden: output(1), nextCell: output(2) };
}

export interface VoiceDetector extends AsyncDisposable {
  /** The chance of speech in each frame of the next samples of one stream. */
  next(samples: Float32Array): Promise<Float32Array>;
}

export async function voiceDetector(): Promise<VoiceDetector> {
  const folder = dirname(fileURLToPath(import.meta.resolve('#resources/silero-vad/model.safetensors')));
  const session = await compile(silero(new Pretrained(new Checkpoint(folder), { precision: 'float32' })), {
    threads: 1,
  });
  const zeros: Value = { data: new Float32Array(units), shape: [1, 1, units] };
  let state = { hidden: zeros, cell: zeros };
  let tail = new Float32Array(context);
  return {
    async next(samples) {
      const count = Math.ceil(samples.length / voiceFrame);
      const size = context + voiceFrame;
      const data = new Float32Array(count * size);
      data.set(tail);
      for (let i = 0; i < count; i++) {
        const frame = samples.subarray(Math.max(0, i * voiceFrame - context), (i + 1) * voiceFrame);
        data.set(frame, i ? i * size : context);
      }
      tail = data.slice(-context);
      const { speech, nextHidden, nextCell } = await session.run({ frames: { data, shape: [count, size] }, ...state });
      state = { hidden: nextHidden, cell: nextCell };
      return speech.data;
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
