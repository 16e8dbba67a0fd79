import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { openSpeech } from '../../core/audio/speech.ts';
import { obtainModel } from '../../core/base-models/obtain.ts';
import { openFile } from '../../core/byte-source.ts';
import { restrict } from '../../core/circles/restrict.ts';
import { changesSince } from '../../core/editing/transcript-view.ts';
import { step } from '../../core/editing/undo.ts';
import { evaluate } from '../../core/evaluation/evaluate.ts';
import { byTime, type Span } from '../../core/formats/spans.ts';
import { writeTranscript } from '../../core/formats/write.ts';
import { learn } from '../../core/learning/learn.ts';
import { loadModel } from '../../core/learning/models.ts';
import { saveSpeaker } from '../../core/library/speakers.ts';
import { exportProject } from '../../core/project/export.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { readSegments } from '../../core/project/segments.ts';
import { communityTranscriber } from '../../core/transcription/community.ts';
import { draftRecording } from '../../core/transcription/draft-recording.ts';
import { transcribe } from '../../core/transcription/transcribe.ts';
import { describeVoices } from '../../core/voices/describe.ts';
import { nameVoice } from '../../core/voices/name.ts';
import { unpackModel } from '../../native-models/community-model.ts';
import { cutSpans } from '../../native-models/voice/utterances.ts';
import { startServer, until } from '../app/server.ts';
import { openWindow } from '../app/window.ts';
import { guarded } from '../circles/guarded.ts';
import { elanFile, newFolder, read } from '../formats/elan-files.ts';
import { quickRecipe as recipe, writeRecording } from './tone-language.ts';

const base = await obtainModel('openai/whisper-tiny', {});
const shared = newFolder();
process.env.VOICEKEEP_MODELS = join(shared, 'models');
const space = await guarded({ base, layer: 1 });
after(() => space[Symbol.dispose]());
const { project, access } = space;
const voices = { Ben: 1.13, Cy: 0.78, Di: 1.3 };
const idOf = (title: string) => listRecordings(project.vault).find((own) => own.title === title)!.id;

/** Imports a conversation with only its times, and drafts it. */
async function drafted(name: string, seed: number, speakers: string[]): Promise<string> {
  const rows = writeRecording(join(shared, name), name, { seed, seconds: 60, speakers, voices });
  const times = elanFile([{ id: 'tx', rows: rows.map(([from, to]) => [from, to, ''] as [number, number, string]) }]);
  space.put(`${name}/${name}.wav`, readFileSync(join(shared, name, `${name}.wav`)));
  await space.bring(space.put(`${name}/${name}.eaf`, times));
  await using transcriber = await communityTranscriber(project);
  const drafter = { transcriber, model: transcriber.model, author: 'Voicekeep (1)', knows: () => true };
  await draftRecording(project, idOf(name), drafter, { search: false });
  return idOf(name);
}

/** What the voice of each of these turns sounds like. Tones are not voices, and one may be heard as two. */
async function suggested(id: string, turns: number, place = project) {
  const names = new Map((await describeVoices(place, id)).map(({ number, soundsLike }) => [number, soundsLike ?? '?']));
  const segments = changesSince(place.vault, id, 0).segments.sort(byTime);
  const byTurn = Map.groupBy(segments, (_, i) => i % turns);
  return [...byTurn.values()].map((own) => [...new Set(own.map(({ voice }) => names.get(voice!)))].join());
}

test('voices are told apart, named once, and suggested later, but never from another vault', async () => {
  writeRecording(join(space.folder, 'first'), 'story', { seed: 1, seconds: 300, voices });
  await space.bring(join(space.folder, 'first'));
  await learn(project, { recipe });
  const talk = await drafted('talk', 2, ['Ben', 'Cy', 'Ann']);
  assert.deepEqual(await suggested(talk, 3), ['Ben', '?', 'Ann']);
  const speakers = () => readSegments(project.vault, talk).map(({ speaker }) => speaker);
  assert.deepEqual(new Set(speakers()), new Set([null]), 'a guess is never a name');
  nameVoice(project, talk, 2, 'Cy', 'Kay');
  assert.deepEqual(
    speakers(),
    speakers().map((_, i) => (i % 3 === 1 ? 'Cy' : null)),
  );
  step(project, talk, 'undo', 'Kay');
  assert.deepEqual(new Set(speakers()), new Set([null]));
  step(project, talk, 'redo', 'Kay');

  const later = await drafted('later', 3, ['Cy', 'Ann']);
  assert.deepEqual(await suggested(later, 2), ['Cy', 'Ann']);
  await restrict(access, project, [talk], space.circle());
  assert.deepEqual(await suggested(later, 2), ['?', 'Ann']);
  assert.deepEqual(await suggested(talk, 3, space.circle()), ['Ben', '?', 'Ann']);
});

test('a transcript of a file numbers its voices, and the numbers do not come back as speakers', async () => {
  await using transcriber = await communityTranscriber(project);
  using source = openFile(join(shared, 'later/later.wav'));
  // Tones do not count as speech, so the utterances are given as if they had been found.
  function heardAs(spans: Span[]) {
    async function* found() {
      for await (const { start, end, samples } of cutSpans((await openSpeech(source)).blocks, spans))
        yield { start, end, samples };
    }
    return transcribe({ ...transcriber, hear: () => transcriber.hear(found(), true) as never }, source);
  }
  const turns = readSegments(project.vault, idOf('later'));
  const pairs = turns.flatMap(({ start }, i) => (i % 2 || !turns[i + 1] ? [] : { start, end: turns[i + 1]!.end }));
  const labels = (await heardAs(pairs)).segments.map(({ speaker }) => speaker!);
  assert.deepEqual(labels.slice(0, 2), ['Voice 1', 'Voice 2 (Ann?)']);
  assert.deepEqual(
    labels.map((label) => label.replace(/\d/, 'N')),
    pairs.flatMap(() => ['Voice N', 'Voice N (Ann?)']),
  );
  const transcript = await heardAs(turns);
  assert.equal(transcript.segments[1]!.speaker, 'Voice 2 (Ann?)');
  const file = writeTranscript(transcript, 'eaf').replaceAll('PARTICIPANT="Voice 1"', 'PARTICIPANT="Cy"');
  assert.deepEqual([...new Set(read(file).segments.map(({ speaker }) => speaker))], ['Cy', null]);
});

test('the editor offers each voice to be named', async () => {
  await using server = await startServer({
    project: project.folder,
    env: { VOICEKEEP_MODELS: process.env.VOICEKEEP_MODELS! },
  });
  await server.call('POST', 'unlock', { name: 'Kay', passphrase: 'réed boat at dawn' });
  await using app = await openWindow(`${server.address}#/recordings/${idOf('later')}`);
  await app.button('Sounds like Ann').waitFor();
  await app.isAccessible();
  await app.button('Sounds like Ann').click();
  await app.button('Sounds like Ann').waitFor({ state: 'detached' });
  for (const { number, unnamed } of await describeVoices(project, idOf('later'))) {
    if (unnamed) await app.page.getByLabel(`Who is voice ${number}?`).selectOption('Cy');
  }
  const speakers = () => readSegments(project.vault, idOf('later')).map(({ speaker }) => speaker);
  await until(() => speakers().every((speaker, i) => speaker === (i % 2 ? 'Ann' : 'Cy')));
});

test('a few minutes of a new voice give an adapter, which is used for that voice alone and stays in the vault', async () => {
  writeRecording(join(shared, 'dev'), 'dev', { seed: 4, seconds: 60, speakers: ['Ann', 'Di'], voices });
  const errors = async () =>
    (await evaluate(project, join(shared, 'dev'), { onFailure: assert.fail })).speakers.map(({ cer }) => cer);
  const [ann, di] = await errors();
  saveSpeaker(access, { name: 'Benedict', was: 'Ben' }, 'Kay'); // half of the segments are revised, and none is new
  writeRecording(join(space.folder, 'new'), 'new', { seed: 5, seconds: 100, speakers: ['Di'], voices });
  await space.bring(join(space.folder, 'new'));
  const { model } = await learn(project, { recipe });
  assert.equal(model.adapted?.voices.length, 1);
  const [annAfter, diAfter] = await errors();
  assert.ok(diAfter! < di! / 2 && annAfter! < ann! + 1, `${[ann, annAfter, di, diAfter]}`);

  const folder = newFolder();
  await Array.fromAsync(exportProject(access, { model: true, format: 'json', folder }));
  const file = readdirSync(folder).find((name) => name.endsWith('.safetensors'))!;
  assert.deepEqual(unpackModel(file, readFileSync(join(folder, file))).adapters, []);

  writeRecording(join(space.folder, 'more'), 'more', { seed: 6, seconds: 70, voices });
  await space.bring(join(space.folder, 'more'));
  const next = (await learn(project, { recipe })).model;
  assert.deepEqual([next.adapted, loadModel(project.vault, next).adapters], [undefined, []], 'the head learns it next');
});
