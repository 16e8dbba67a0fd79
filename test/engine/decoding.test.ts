import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { align } from '../../native-models/decoding/align.ts';
import { beamSearch } from '../../native-models/decoding/beam-search.ts';
import { decoderFor } from '../../native-models/decoding/decoder.ts';
import { familiarityFrom } from '../../native-models/decoding/familiarity.ts';
import { Ngram } from '../../native-models/decoding/ngram.ts';
import { timedWords } from '../../native-models/decoding/words.ts';
import { Units } from '../../native-models/units.ts';

const seeded = { seed: 1, numRuns: 100 };
const units = new Units().extendedBy(['abc']);
const size = units.symbols.length;
const sentence = fc.array(fc.integer({ min: 1, max: size - 1 }), { maxLength: 14 });

function posteriors(rows: number[][]) {
  const data = Float32Array.from(rows.flatMap((row) => row.map((x) => Math.log(x / row.reduce((a, b) => a + b)))));
  return { data, shape: [rows.length, size] };
}

/** One frame for each character; `_` is a blank, and `?` is half b and half c. */
const spoken = (frames: string) =>
  posteriors(
    [...frames].map((frame) =>
      units.symbols.map((symbol) => ((symbol || '_') === frame || (frame === '?' && /[bc]/.test(symbol)) ? 1 : 1e-4)),
    ),
  );
const collapse = (path: number[]) => path.filter((label, t) => label && label !== path[t - 1]);
const everyPath = (frames: number) =>
  Array.from({ length: size ** frames }, (_, code) => [...code.toString(size).padStart(frames, '0')].map(Number));
const someFrames = fc
  .array(fc.array(fc.integer({ min: 1, max: 30 }), { minLength: size, maxLength: size }), {
    minLength: 1,
    maxLength: 4,
  })
  .map(posteriors);
const scoreOf = (path: number[], data: Float32Array) =>
  path.reduce((sum, label, t) => sum + data[t * size + label]!, 0);

test("the n-gram's probabilities sum to one after any history", async () => {
  const property = fc.property(fc.array(sentence, { minLength: 1 }), sentence, (sentences, history) => {
    const ngram = new Ngram(sentences, size);
    let state = ngram.start;
    for (const label of [...sentences[0]!, ...history]) {
      const total = units.symbols.reduce((sum, _, next) => sum + Math.exp(ngram.next(state, next).logProbability), 0);
      assert.ok(Math.abs(total - 1) < 1e-5, `they sum to ${total}`);
      state = ngram.next(state, label).state;
    }
  });
  await fc.assert(property, seeded);
});

test('the n-gram settles a sound that could be either of two letters', () => {
  for (const known of ['aba', 'aca']) {
    const ngram = new Ngram(
      [known, `${known} bc`].map((text) => units.labels(text)),
      size,
    );
    assert.equal(units.text(beamSearch(spoken('_a?_a_'), ngram)), known);
  }
});

test('a wide beam with no n-gram finds the likeliest text', async () => {
  const property = fc.property(someFrames, (frames) => {
    const totals = new Map<string, number>();
    for (const path of everyPath(frames.shape[0]!)) {
      const text = units.text(collapse(path)).replace(/ +/g, ' ').trimStart();
      totals.set(text, (totals.get(text) ?? 0) + Math.exp(scoreOf(path, frames.data)));
    }
    const best = Math.max(...totals.values());
    const winners = [...totals].flatMap(([text, total]) => (total > best * 0.9999 ? text.trim() : []));
    assert.ok(
      winners.includes(
        units.text(beamSearch(frames, new Ngram([[2]], size), { width: 500, weight: 0, bonus: 0, wordCost: 0 })),
      ),
    );
  });
  await fc.assert(property, seeded);
});

test('forced alignment finds the best path that spells the labels, or says that none does', async () => {
  const property = fc.property(
    someFrames,
    fc.array(fc.integer({ min: 2, max: 3 }), { maxLength: 3 }),
    (frames, labels) => {
      const fitting = everyPath(frames.shape[0]!).filter((path) => collapse(path).join() === labels.join());
      const found = align(frames, labels);
      assert.equal(found !== undefined, fitting.length > 0);
      if (!found) return;
      const best = Math.max(...fitting.map((path) => scoreOf(path, frames.data)));
      assert.ok(
        Math.abs(
          scoreOf(
            [...found].map((index) => labels[index] ?? 0),
            frames.data,
          ) - best,
        ) < 1e-4,
      );
    },
  );
  await fc.assert(property, seeded);
});

test('words get their times, and a doubtful letter lowers only its own word', () => {
  const frames = spoken(`${'_'.repeat(50)}a___b${'_'.repeat(20)} ${'_'.repeat(24)}a?${'_'.repeat(20)}`);
  const words = timedWords(frames, units.labels('ab ac'), units);
  assert.deepEqual(
    words.map(({ text, start, end, confidence }) => [text, start, end, confidence.toFixed(1)]),
    [
      ['ab', 0.94, 1.2, '1.0'],
      ['ac', 1.94, 2.14, '0.5'],
    ],
  );
});

test('a word is the more familiar for its uses, its neighbours and its usual marks', () => {
  const { of } = familiarityFrom(['ába cab', 'ába', 'aba ába'], ['bab']);
  assert.deepEqual(of(['ába', 'cab'], 0), { uses: 3, isWritten: false, neighbours: 2, markShare: 0.7 });
  assert.deepEqual(of(['cab', 'aba'], 1), { uses: 1, isWritten: false, neighbours: 0, markShare: 0.3 });
  assert.deepEqual(of(['bab'], 0), { uses: 0, isWritten: true, neighbours: 0, markShare: 0.5 });
});

test('a word with a rival reading is doubted, and the rival is offered', () => {
  const { read } = decoderFor({ units, sentences: ['cab', 'bac'] } as Parameters<typeof decoderFor>[0]);
  const [sure, torn] = ['_ab_a_', '_a?_a_'].map((frames) => read(spoken(frames), true).words[0]!);
  assert.ok(torn!.confidence < sure!.confidence - 0.1, `${torn!.confidence} and ${sure!.confidence}`);
  assert.deepEqual([torn!.text, torn!.alternatives![0]].sort(), ['aba', 'aca']);
});
