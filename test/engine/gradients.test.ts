import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gradients } from '../../native-models/graph/gradients.ts';
import { attention, causalDepthwise, depthwise, layerNorm, linear } from '../../native-models/graph/layers.ts';
import { compile, type Feeds } from '../../native-models/graph/runtime.ts';
import { any, concat, constant, input, type Tensor } from '../../native-models/graph/tensor.ts';
import { head, initialParameters } from '../../native-models/head.ts';
import { ctcFeeds, ctcLoss } from '../../native-models/training/ctc.ts';
import { Random } from '../../native-models/training/random.ts';
import { byDistance } from '../../native-models/w2v-bert/distances.ts';

const random = new Random(7);
/** Away from zero, where relu has no slope to measure. */
const values = (shape: number[]) => ({
  shape,
  data: Float32Array.from(
    { length: shape.reduce((a, b) => a * b, 1) },
    () => random.between(0.1, 1) * (random.below(2) ? 1 : -1),
  ),
});

/** Compares each derived gradient with central differences, at up to 12 of its elements. */
async function checkGradients(loss: Tensor, inputs: Map<string, Tensor>, feeds: Feeds, step = 0.01) {
  const derived = gradients(loss, [...inputs.values()]);
  await using backward = await compile(Object.fromEntries(derived.map((tensor, i) => [`slope${i}`, tensor])));
  await using forward = await compile({ loss });
  const slopes = await backward.run(feeds);
  for (const [i, name] of [...inputs.keys()].entries()) {
    const { data, shape } = feeds[name]!;
    assert.deepEqual(slopes[`slope${i}`]!.shape, shape);
    for (const at of random.shuffled([...data.keys()]).slice(0, 12)) {
      const original = data[at]!;
      const lossAt = async (value: number) => {
        data[at] = value;
        return (await forward.run(feeds)).loss.data[0]!;
      };
      const measured = ((await lossAt(original + step)) - (await lossAt(original - step))) / (2 * step);
      data[at] = original;
      const slope = slopes[`slope${i}`]!.data[at]!;
      assert.ok(
        Math.abs(slope - measured) < 0.004 + 0.01 * Math.abs(measured),
        `${name}[${at}]: ${slope} is not ${measured}`,
      );
    }
  }
}

const taps = values([3, 5]);

type Case = [shapes: string, build: (a: Tensor, b: Tensor, c: Tensor) => Tensor];
// A question mark is a length of 16 that the graph does not know.
const cases: Record<string, Case> = {
  'broadcast arithmetic': ['?,3 3 ?,1', (a, b, c) => a.add(b).mul(c).sub(b).div(c.mul(c).add(1))],
  activations: ['?,3', (a) => a.relu().add(a.sigmoid()).add(a.swish()).add(a.gelu())],
  'exp, log and sqrt': ['?,3', (a) => a.exp().add(1).log().sqrt()],
  'softmax and log-softmax': ['?,4', (a) => a.softmax().add(a.logSoftmax())],
  'a sum along an axis': ['?,4', (a) => a.mul(a.sum([0]))],
  'a matrix product': ['2,3,4 4,5', (a, b) => a.matmul(b)],
  'a product with the left transposed': ['4,3 4,5', (a, b) => a.matmul(b, { transposeA: true })],
  'a product with the right transposed': ['3,4 5,4', (a, b) => a.matmul(b, { transposeB: true })],
  'a product with both transposed': ['4,3 5,4', (a, b) => a.matmul(b, { transposeA: true, transposeB: true })],
  'reshaping and transposing': ['?,6', (a) => a.reshape(any, 2, 3).transpose(2, 0, 1).reverse(1)],
  'slicing, padding and joining': [
    '?,4 ?,2',
    (a, b) =>
      concat(1, [a.slice(1, 1, 3), b])
        .slice(0, 2, -1)
        .pad(0, 1, 2),
  ],
  'a linear layer': ['?,4 3,4 3', linear],
  'a layer norm': ['?,5 5 5', (a, b, c) => layerNorm(a, b, c).add(layerNorm(a))],
  'a causal convolution': ['?,3', (a) => causalDepthwise(a, constant(taps.data, taps.shape))],
  attention: ['?,4 ?,4 ?,4', (a, b, c) => attention(a, b, c, 2)],
  'attention with a bias': ['?,4 2,?,?', (a, b) => attention(a, a, a, 2, b)],
  'scores spread by distance': ['2,?,6 ?,1', (a, b) => byDistance(b, 2, 3, 2)(a)],
  'a depthwise convolution': ['?,3 3,5', depthwise],
};

for (const [name, [shapes, build]] of Object.entries(cases)) {
  test(`derives the gradient of ${name}`, async () => {
    const lengths = shapes.split(' ').map((shape) => shape.split(',').map((n) => (n === '?' ? any : Number(n))));
    const inputs = new Map(lengths.map((shape, i) => [`x${i}`, input(`x${i}`, shape)]));
    const feeds = Object.fromEntries(
      lengths.map((shape, i) => [`x${i}`, values(shape.map((n) => (n === any ? 16 : n)))]),
    );
    const result = build(...([...inputs.values()] as [Tensor, Tensor, Tensor]));
    await using session = await compile({ result });
    const weights = values((await session.run(feeds)).result.shape);
    await checkGradients(result.mul(constant(weights.data, weights.shape)).sum(), inputs, feeds);
  });
}

const targets = [
  { start: 0, frames: 6, labels: [1, 1, 2] },
  { start: 8, frames: 4, labels: [2] },
  { start: 12, frames: 3, labels: [1, 2, 1] },
];

test('derives the gradient of the whole head through the CTC loss', async () => {
  const weights = initialParameters({ width: 8, hidden: 12, blocks: 2, kernel: 5 }, 6, 3, random);
  const inputs = new Map([...weights].map(([name, { shape }]) => [name, input(name, shape)]));
  const loss = ctcLoss(head(input('features', [any, 6]), inputs));
  const feeds = { ...Object.fromEntries(weights), features: values([16, 6]), ...ctcFeeds(targets, 16, 3) };
  await checkGradients(loss, inputs, feeds, 0.002);
});

test('the CTC loss is the sum over every path that spells the labels', async () => {
  const logProbabilities = input('scores', [any, 3]).logSoftmax();
  await using session = await compile({ loss: ctcLoss(logProbabilities), logProbabilities });
  const result = await session.run({ scores: values([16, 3]), ...ctcFeeds(targets, 16, 3) });
  let expected = 0;
  for (const { start, frames, labels } of targets) {
    let total = 0;
    for (let code = 0; code < 3 ** frames; code++) {
      const path = [...code.toString(3).padStart(frames, '0')].map(Number);
      if (path.filter((label, t) => label && label !== path[t - 1]).join() !== labels.join()) continue;
      total += Math.exp(
        path.reduce((sum, label, t) => sum + result.logProbabilities.data[(start + t) * 3 + label]!, 0),
      );
    }
    expected -= Math.log(total);
  }
  assert.ok(Math.abs(result.loss.data[0]! - expected) < 1e-4);
});

test('the depthwise convolution is the usual sliding sum', async () => {
  const [x, kernel] = [values([32, 2]), values([2, 13])];
  await using session = await compile({ y: depthwise(input('x', [any, 2]), constant(kernel.data, kernel.shape)) });
  (await session.run({ x })).y.data.forEach((value, i) => {
    const taps = kernel.data.subarray((i % 2) * 13, (i % 2) * 13 + 13);
    const expected = taps.reduce((sum, weight, tap) => sum + weight * (x.data[i + 2 * (tap - 6)] ?? 0), 0);
    assert.ok(Math.abs(value - expected) < 1e-5);
  });
});

test('names an operation that has no gradient rule, rather than treating it as constant', () => {
  const x = input('x', [3]);
  assert.throws(() => gradients(x.max(), [x]), /ReduceMax has no gradient rule/);
});
