import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { clusterVoices } from '../../native-models/speakers/cluster.ts';
import { nearestVoice } from '../../native-models/speakers/match.ts';
import { blockPrints, type Print, pooled } from '../../native-models/speakers/prints.ts';
import { spreadOf, turnsOf } from '../../native-models/speakers/turns.ts';
import { blockFrames, learnVoiceSpace, loadVoiceSpace } from '../../native-models/speakers/voice-space.ts';
import { Random } from '../../native-models/training/random.ts';

const width = 256;

/** Of about this squared length. */
const vector = (random: Random, length: number) =>
  Float32Array.from({ length: width }, () => random.between(-1, 1) * Math.sqrt((3 * length) / width));

/** As far apart, and as noisy, as real voices are in the voice space. */
function speakers(random: Random, count: number): ((frames: number) => Print)[] {
  return Array.from({ length: count }, () => {
    const voice = vector(random, 0.2);
    return (frames) => ({ frames, mean: vector(random, Math.min(0.8, 35 / frames)).map((x, c) => x + voice[c]!) });
  });
}

test('finds how many voices there are, and whose each utterance is', async () => {
  const property = fc.property(
    fc.nat(),
    fc.array(fc.integer({ min: 8, max: 90 }), { minLength: 1, maxLength: 5 }),
    (seed, counts) => {
      const random = new Random(seed);
      const voices = speakers(random, counts.length);
      const truth = random.shuffled(counts.flatMap((count, who) => Array<number>(count).fill(who)));
      const prints = truth.map((who) => voices[who]!(60 + random.below(200)));
      assert.deepEqual(clusterVoices(prints, 0.7), [...Map.groupBy(truth.keys(), (i) => truth[i]).values()]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('gives every utterance a voice, however little there is', () => {
  const [say] = speakers(new Random(1), 1);
  for (const lengths of [[], [30], [500], [30, 40, 20]]) {
    assert.deepEqual(clusterVoices(lengths.map(say!), 0.7).flat(), [...lengths.keys()]);
  }
});

test('cuts an utterance where the voice changes, and nowhere else', () => {
  const [ann, ben] = speakers(new Random(2), 2);
  const blocks = (...turns: [typeof ann, number][]) =>
    turns.flatMap(([say, length]) => Array.from({ length }, () => say!(blockFrames)));
  const cuts = (all: Print[]) => turnsOf(all, [...all.keys()]);
  assert.deepEqual(cuts(blocks([ann, 80])), []);
  assert.deepEqual(cuts(blocks([ann, 20], [ben, 25], [ann, 30])), [20, 45]);
});

test('knows a voice again, and does not take a stranger for it', () => {
  const [ann, ben, stranger] = speakers(new Random(3), 3);
  const known = [ann!(3000), ben!(300)];
  assert.deepEqual(nearestVoice(ben!(400), known), { index: 1, isSame: true });
  assert.equal(nearestVoice(stranger!(3000), known)!.isSame, false);
});

test('the voice space plays down what varies within utterances, however loud it is', async () => {
  const random = new Random(4);
  const [voice, word] = [vector(random, 0.1), vector(random, 400)];
  function utterance(sign: number) {
    const blocks = Array.from({ length: 20 }, () => {
      const said = random.between(-1, 1);
      return vector(random, 0.5).map((x, c) => x + sign * voice[c]! + (c < 8 ? said * word[c]! : 0));
    });
    const data = Float32Array.from(
      blocks.flatMap((block) =>
        Array<number[]>(blockFrames)
          .fill([...block])
          .flat(),
      ),
    );
    return { data, shape: [20 * blockFrames, width] };
  }
  await using space = await loadVoiceSpace(
    (await learnVoiceSpace(Array.from({ length: 60 }, (_, i) => utterance(i % 2))))!,
  );
  const heard = await Array.fromAsync([1, -1, 1, -1, 1, -1], (sign) =>
    space.place(blockPrints(utterance(sign), blockFrames)),
  );
  assert.ok(Math.abs(spreadOf(heard[0]!) - 1) < 0.2);
  assert.deepEqual(clusterVoices(heard.map(pooled), 1), [
    [0, 2, 4],
    [1, 3, 5],
  ]);
});
