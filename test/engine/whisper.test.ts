import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { openContactModel } from '../../core/base-models/open.ts';
import { Random } from '../../native-models/training/random.ts';
import { cutSpans, findUtterances, muteNonSpeech } from '../../native-models/voice/utterances.ts';
import { loopLength } from '../../native-models/whisper/search.ts';
import { inBlocks, joined, samplesOf, silence, speechFile } from './speech.ts';

const model = await openContactModel('openai/whisper-tiny', {});
after(() => model[Symbol.asyncDispose]());
const [river, story, french] = await Promise.all([
  samplesOf(speechFile('river')),
  samplesOf(speechFile('story')),
  samplesOf(speechFile('french')),
]);
const hear = (audio: Float32Array, language?: string) =>
  Array.fromAsync(model.transcribe(findUtterances(inBlocks(audio)), language));

test('gives each utterance its own words, in order and in time, across several windows', async () => {
  const heard = await hear(
    joined(
      ...Array(5)
        .fill([river, silence(1), story, silence(1)])
        .flat(),
    ),
    'en',
  );
  assert.equal(heard.length, 10);
  heard.forEach(({ text, words, utterance }, i) => {
    assert.match(text, i % 2 ? /^\W*my .* told me this story .* young\W*$/i : /^\W*the children .* morning\W*$/i);
    assert.ok(
      words.every(
        ({ start, end, confidence }, w) =>
          start <= end && start >= (words[w - 1]?.end ?? 0) && confidence > 0 && confidence <= 1,
      ),
    );
    const middle = words[words.length >> 1]!.start / (utterance.end - utterance.start);
    assert.ok(middle > 0.3 && middle < 0.7);
  });
});

test('detects the language', async () => {
  assert.equal((await hear(french))[0]!.language, 'fr');
  assert.equal((await hear(river))[0]!.language, 'en');
});

test('writes French as French when told to expect English, also between English sentences', async () => {
  const heard = await hear(joined(river, silence(1), french, silence(1), story), 'en');
  const text = (language: string) => heard.flatMap((own) => (own.language === language ? own.text : [])).join(' ');
  assert.match(text('fr'), /^\W*bonjour, je vous .* de mon /i);
  assert.match(text('en'), /^\W*the children .* morning\W+my .* told me this story .* young\W*$/i);
});

const random = new Random(3);
const tune = Float32Array.from({ length: 12 * 16000 }, (_, i) => {
  const note = 220 * 2 ** ([0, 4, 7, 9, 7, 4, 2, 5][Math.floor(i / 6000) % 8]! / 12);
  const partials = [1, 1.5, 2, 3, 4].reduce((sum, k) => sum + Math.sin((2 * Math.PI * note * k * i) / 16000) / k, 0);
  return 0.2 * partials * Math.exp(-(i % 6000) / 4000);
});
const sounds = { silence: silence(12), noise: silence(12).map(() => random.between(-0.05, 0.05)), music: tune };
for (const [name, audio] of Object.entries(sounds)) {
  test(`invents no text for ${name}, even when given it as a segment`, async () => {
    const given = model.transcribe(muteNonSpeech(cutSpans(inBlocks(audio), [{ start: 0, end: 12 }])), 'en');
    assert.equal(
      [...(await hear(audio, 'en')), ...(await Array.fromAsync(given))].map(({ text }) => text).join(''),
      '',
    );
  });
}

test('does not run on when the audio invites a loop', async () => {
  const stutter = joined(...Array(30).fill(river.subarray(2000, 11000)));
  const words = (await hear(stutter, 'en')).flatMap((heard) => heard.words);
  assert.ok(words.length <= 60, `${words.length} words`);
});

test('tells a loop from the repeats that people make', () => {
  const said = (times: number, phrase: number[]) => [9, 8, ...Array(times).fill(phrase).flat()];
  assert.equal(loopLength(said(4, [1, 2])), 0);
  assert.equal(loopLength(said(3, [1, 2, 3, 4, 5, 6, 7])), 0);
  assert.equal(loopLength(said(4, [1, 2, 3, 4, 5, 6, 7])), 21);
  assert.equal(loopLength(said(17, [1])), 16);
});

test('knows languages by any of their tags', () => {
  assert.deepEqual(
    ['fra', 'en-NZ', 'jv', 'nb', 'fil', 'mdw'].map((tag) => model.knows(tag)),
    [true, true, true, true, true, false],
  );
});
