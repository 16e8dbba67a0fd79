/** Plants markers in restricted recordings, uses every feature on them, locks, and then looks for them everywhere. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Command } from 'commander';
import { makeProgram } from '../../cli/main.ts';
import { apiRoutes } from '../../core/api/handler.ts';
import type { Backend } from '../../core/app/backend.ts';
import { signIn } from '../../core/circles/people.ts';
import { learn } from '../../core/learning/learn.ts';
import type { Shelved } from '../../core/library/library.ts';
import { checksum } from '../../core/project/checksum.ts';
import { lockForWork } from '../../core/project/locks.ts';
import { column } from '../../core/project/vault.ts';
import { startServer, until } from '../app/server.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { elanFile, newFolder } from '../formats/elan-files.ts';
import { quickRecipe as recipe, writeRecording } from '../learning/tone-language.ts';
import { wav, workspace } from '../project/workspace.ts';
import { found, quickKeeper, traces } from './guarded.ts';

const [home, temporary, stick, outside] = [newFolder(), newFolder(), newFolder(), newFolder()];
process.env.VOICEKEEP_MODELS = join(home, 'models');
const space = workspace({ base: writeTinyW2vBert(join(outside, 'base')), layer: 1 });
const project = space.project.folder;
const env = { VOICEKEEP_MODELS: process.env.VOICEKEEP_MODELS, TMPDIR: temporary, SQLITE_TMPDIR: temporary };
const server = await startServer({ project, home, env });
after(() => server[Symbol.asyncDispose]());
const { call } = server;

/** Every planted word has XQMARK in it, but for the one that the model is taught. */
const needles: (string | Uint8Array)[] = ['XQMARK', 'kozoko'];
const middle = (bytes: Uint8Array) => bytes.slice(bytes.length >> 1, (bytes.length >> 1) + 48);
const bytesAt = async (path: string) => new Uint8Array(await (await server.request('GET', path)).arrayBuffer());
const library = (): Promise<Shelved[]> => call('GET', 'recordings');
const ids = { recording: '', segment: '', circle: '', consent: '' };
const keeper = { name: 'Kay', passphrase: 'reed boat at dawn' };
const outsider = { name: 'Otto', passphrase: 'seven grey herons' };

async function job(task: object): Promise<void> {
  await call('POST', 'jobs', task);
  await server.settled();
}

async function workOn(id: string): Promise<void> {
  const at = `recordings/${id}`;
  await call('PATCH', at, { notes: 'XQMARK notes', place: 'XQMARK place' });
  const changes = [
    {
      id: randomUUID(),
      start: 0,
      end: 0.1,
      speaker: 'XQMARK speaker',
      comment: 'XQMARK comment',
      translations: [{ language: 'en', text: 'XQMARK' }],
    },
  ];
  await call('POST', `${at}/edits`, { id: randomUUID(), changes });
  for (const direction of ['undo', 'redo']) await call('POST', `${at}/steps`, { direction });
  await call('POST', `${at}/visit`, { timed: true });
  await job({ kind: 'draft', recordings: [{ id, search: true }] });
  const proof = { name: 'form.txt', content: btoa('XQMARK proof') };
  await call('POST', 'consent', {
    recordings: [id],
    uses: { teaching: true },
    form: 'written',
    note: 'XQMARK consent',
    proof,
  });
  const { circle } = await call('GET', at);
  await call('PUT', 'dictionary/meanings', {
    circle: circle?.id,
    word: 'kozoko',
    language: 'en',
    text: 'XQMARK meaning',
  });
  await job({ kind: 'listen', circle: circle?.id });
  await job({ kind: 'export', only: [id], circle: circle?.id, format: 'eaf', folder: join(outside, `XQMARK ${id}`) });
  const original = await bytesAt(`${at}/original`);
  needles.push(
    checksum(original),
    middle(original),
    middle(await bytesAt(`${at}/sound`)),
    middle(await bytesAt(`${at}/peaks`)),
  );
}

test('every feature works on recordings that are restricted after use, at import, before recording, and in part', async () => {
  writeRecording(join(outside, 'in'), 'plain', { seed: 1, seconds: 125 });
  const rows = writeRecording(join(outside, 'in'), 'XQMARK story', { seed: 2, seconds: 30, words: ['kozoko', 'aba'] });
  writeFileSync(
    join(outside, 'in/XQMARK story.eaf'),
    elanFile([{ id: 'XQMARK tier', speaker: 'XQMARK speaker', rows }]),
  );
  await job({ kind: 'import', paths: [join(outside, 'in')] });
  const { model } = await learn(space.project, { recipe });
  ids.recording = (await library()).find(({ title }) => title === 'XQMARK story')!.id;
  await workOn(ids.recording);
  {
    const cache = space.project.vault.openCache();
    const features = cache
      .prepare<[unknown], Buffer>('SELECT features FROM parts WHERE instr(key, ?)')
      .pluck()
      .get(needles[2]);
    needles.push(features!.subarray(0, 48), middle(readFileSync(join(project, 'open-vault', model.file))));
    cache.close();
    needles.push(
      column<Buffer>(space.project.vault, 'SELECT print FROM voices WHERE recording_id = ?', ids.recording)[0]!,
    );
  }
  await job({ kind: 'backup', folder: stick });
  const planted = new Set(traces([project], needles).map((line) => line.split(': ').at(-1)));
  assert.equal(planted.size, needles.length, 'the search finds every marker while it is open');

  const { key } = await call('POST', 'recovery-keys');
  ids.circle = (
    await call('POST', 'circles', { name: 'XQMARK circle', recovery: { shown: key, typed: key }, first: keeper })
  ).id;
  const { circle } = ids;
  await call('PUT', 'people', { ...outsider, role: 'keeper' });
  for (const { name, passphrase } of [keeper, outsider])
    await quickKeeper(project, name, passphrase, (await signIn(project, name, passphrase)).identity);
  await call('POST', `recordings/${ids.recording}/restrict`, { circle });

  writeRecording(join(outside, 'up'), 'XQMARK upload', { seed: 3, seconds: 8, words: ['kozoko'] });
  const batch = randomUUID();
  for (const name of ['XQMARK upload.wav', 'XQMARK upload.eaf']) {
    await call(
      'POST',
      `uploads?${new URLSearchParams({ batch, name, circle, offset: '0', modified: '0' })}`,
      readFileSync(join(outside, 'up', name)),
    );
  }
  assert.deepEqual(traces([project], [...needles, middle(readFileSync(join(outside, 'up/XQMARK upload.wav')))]), []);
  assert.equal((await call('POST', 'import/preview', { paths: [`upload:${batch}`], circle })).files.length, 1);
  await job({ kind: 'import', paths: [`upload:${batch}`], circle });
  await workOn((await library())[0]!.id);

  space.put('part.wav', wav(1));
  await job({
    kind: 'import',
    paths: [
      space.put(
        'part.eaf',
        elanFile([
          {
            id: 'tx',
            rows: [
              [0, 900, 'aba'],
              [2000, 3000, 'XQMARK passage'],
            ],
          },
        ]),
      ),
    ],
  });
  await call('POST', `recordings/${(await library())[0]!.id}/restrict`, { circle, passage: { start: 1.5, end: 4 } });

  await call('PUT', 'speakers', { name: 'XQMARK speaker', was: 'XQMARK speaker', photo: btoa('XQMARK photo') });
  await call('POST', 'texts', { circle, name: 'XQMARK.txt', content: btoa('XQMARK written') });
  await call('PUT', 'texts/typed', { circle, text: 'XQMARKtyped' });
  await call('PUT', 'notices', { speaker: 'XQMARK speaker', text: 'XQMARK notice' });
  await call('PUT', `recordings/${ids.recording}/protocol`, { notBefore: '2001-01-01', season: null });
  const match = {
    query: 'XQMARK',
    diacritics: false,
    wholeWords: false,
    matchCase: false,
    translations: true,
    except: [],
  };
  assert.equal((await call('POST', 'replace', { ...match, replacement: 'XQMARK too' })).segments, 3);
  ids.segment = (await call('POST', 'search', { ...match, limit: 9 })).hits[0].segment.id;
  ids.consent = (await call('GET', 'consent?speaker=XQMARK speaker')).decisions[0].id;
  assert.ok((await call('GET', 'vocabulary')).words.includes('kozoko'));
  await call('PUT', `circles/${circle}/members`, { ...outsider, role: 'listener' });
  await call('POST', `circles/${circle}/key`, { without: outsider.name });
  await job({ kind: 'export', model: true, circle, format: 'json', folder: join(outside, 'model') });
  await job({ kind: 'import', paths: [join(outside, 'in')] });
  assert.deepEqual((await call('POST', 'check', {})).failures, []);

  // A take and a job that are under way go on behind the lock.
  const [take, samples] = [randomUUID(), randomBytes(96_000 * 3)];
  needles.push(middle(samples), samples.subarray(99, 147));
  await call('PUT', `takes/${take}`, { circle, channels: 1, details: { title: 'XQMARK take' } });
  await call('POST', `takes/${take}/samples?offset=0`, samples.subarray(0, 3000));
  await call('POST', 'jobs', { kind: 'learn', circle });
  await until(async () => (await server.jobs()).some(({ progress }) => progress));
  await call('POST', 'lock');
  await call('POST', `takes/${take}/samples?offset=3000`, samples.subarray(3000));
  await call('POST', `takes/${take}/finish`);
  assert.ok((await server.jobs()).every((own) => !own.circle));
  assert.deepEqual(traces([project], needles), []);
  lockForWork(project, { alone: true, waitMs: 120_000 })[Symbol.dispose]();
  await call('POST', 'unlock', keeper);
  assert.equal((await call('GET', `learning?circle=${circle}`)).models.length, 2);
  await server.settled();
  assert.deepEqual(Buffer.from(await bytesAt(`recordings/${take}/original`)).subarray(80), samples);
  await call('POST', 'lock');
  await job({ kind: 'backup', folder: stick });
});

const written = [project, home, temporary, stick];

test('no file that the app wrote has a trace', () => {
  assert.deepEqual(traces(written, [...needles, ids.recording, ids.segment]), []);
});

test('no route gives a trace, to nobody or to a keeper who is not a member', async () => {
  const routes = new Set(apiRoutes({} as Backend).routes.map(({ method, path }) => `${method} ${path}`));
  const out = newFolder();
  written.push(out);
  // One request that is valid for every route, so that none is turned away before it has looked.
  const everything = (circle?: string) => ({
    ...{
      circle,
      id: randomUUID(),
      batch: randomUUID(),
      offset: '0',
      modified: '0',
      since: '0',
      version: 2,
      number: 1,
      content: '',
      channels: 1,
    },
    ...{ name: 'Nobody', passphrase: 'not the passphrase', old: 'no', next: 'no', role: 'keeper', recoveryKey: 'no' },
    ...{ recovery: { shown: 'no', typed: 'no' }, speaker: 'XQMARK speaker', text: 'no', until: null, mentions: true },
    ...{
      query: 'XQMA',
      replacement: 'XQMA',
      diacritics: false,
      wholeWords: false,
      matchCase: false,
      translations: true,
    },
    ...{ except: [], limit: 99, changes: [], direction: 'undo', timed: true, details: {}, uses: {}, form: 'spoken' },
    ...{ notBefore: null, season: null, recipient: 'Nobody', purpose: 'working', commercial: false, format: 'txt' },
    ...{ words: ['kozoko'], word: 'aba', drafts: true, stick: out, revision: 'no', start: 0, end: 1 },
    ...{ language: 'fr', contact: [], place: out, backup: stick, path: project, folder: out, paths: [out] },
  });
  const echo = '{"message":"XQMARK speaker:';
  for (const person of [undefined, outsider]) {
    for (const route of routes.difference(new Set(['GET /events']))) {
      const [method, pattern] = route.split(' ') as [string, string];
      await call('PUT', 'project', { folder: project });
      if (person && !(await call('GET', 'state')).project.person) await call('POST', 'unlock', person);
      const id = ids[(/^\/(segment|circle|consent)/.exec(pattern)?.[1] ?? 'recording') as keyof typeof ids];
      const statuses = [];
      for (const circle of [undefined, ids.circle]) {
        const body = { ...everything(circle), kind: pattern === '/jobs' ? 'export' : 'label' };
        const query = new URLSearchParams(
          Object.entries(body).filter((own): own is [string, string] => typeof own[1] === 'string'),
        );
        if (pattern === '/speakers/photo') query.set('name', 'XQMARK speaker');
        const response = await server.request(
          method,
          `${pattern.slice(1).replace(':id', id)}?${query}`,
          method === 'GET' ? undefined : /uploads|samples/.test(pattern) ? new Uint8Array(3) : body,
        );
        const bytes = Buffer.from(await response.arrayBuffer());
        assert.deepEqual(found(bytes.subarray(bytes.indexOf(echo) ? 0 : echo.length), needles), [], route);
        statuses.push(response.status);
      }
      assert.ok(
        statuses.some((status) => status !== 400),
        `${route} needs more of a request than this test gives`,
      );
    }
  }
  await call('PUT', 'project', { folder: project });
  await server.settled();
  await server[Symbol.asyncDispose]();
});

test('no command gives a trace, to nobody or to a keeper who is not a member', () => {
  const out = join(newFolder(), 'out');
  mkdirSync(out);
  const [p, r, c] = [project, ids.recording, ['--circle', ids.circle]];
  const clip = join(outside, 'in/plain.wav');
  const forms: Record<string, string[][]> = {
    init: [[join(out, 'new'), '--language', 'Other']],
    import: [[p, join(outside, 'in/plain.eaf'), ...c]],
    list: [[p], [p, ...c]],
    learn: [[p, ...c]],
    versions: [[p], [p, ...c]],
    transcribe: [
      [clip, '--project', p],
      [clip, '--project', p, ...c],
    ],
    evaluate: [
      [p, '--full', '--report', out],
      [p, ...c],
    ],
    texts: [[p], [p, ...c]],
    spelling: [[p], [p, ...c]],
    align: [[clip, join(outside, 'in/plain.eaf'), '--project', p, ...c]],
    find: [
      [p, 'kozo'],
      [p, 'aba', ...c],
    ],
    lesson: [
      [p, r, '--out', out],
      [p, r, '--out', out, ...c],
    ],
    dictionary: [[p], [p, ...c]],
    deposit: [[p, '--out', out, '--collection', 'A', '--to', 'Archive']],
    dataset: [[p, '--out', out]],
    exchange: [[p, out]],
    choose: [[p], [p, ...c]],
    'data-check': [[p], [p, ...c]],
    voices: [
      [p, r],
      [p, r, ...c],
      [p, 'plain', '--afresh'],
    ],
    export: [
      [p, '--format', 'json', '--out', out],
      [p, '--model', '--out', out],
      [p, '--format', 'eaf', '--out', out, ...c],
    ],
    'circle list': [[p]],
    'circle add': [[p, ids.circle, 'Otto']],
    'circle remove': [[p, ids.circle, 'Kay']],
    'circle new-key': [[p, ids.circle]],
    'circle recover': [[p]],
    'circle create': [[p, 'Other']],
    'person list': [[p]],
    'person add': [[p, 'Otto', '--role', 'keeper']],
    'person passphrase': [[p]],
    restrict: [[p, r, ...c]],
    release: [[p, r]],
    protocol: [[p, r]],
    notice: [[p, 'Ann', 'A notice']],
    hold: [[p]],
    consent: [[p], [p, '--all', '--decline', 'outside']],
    terms: [[p]],
    permit: [[p]],
    log: [[p], [p, ...c]],
    backup: [[p, stick]],
    restore: [
      [stick, join(out, 'restored')],
      [stick, p],
    ],
    check: [[p]],
  };
  // These open no project, but for `serve`, whose routes are tried above.
  const elsewhere = /^(convert|devices|models|serve)\b/;
  const names = (command: Command): string[] =>
    command.commands.flatMap((own) =>
      own.commands.length ? names(own).map((name) => `${own.name()} ${name}`) : own.name(),
    );
  assert.deepEqual(
    names(makeProgram())
      .filter((name) => !elsewhere.test(name))
      .sort(),
    Object.keys(forms).sort(),
  );
  const runs = Object.entries(forms).flatMap(([name, all]) =>
    all.flatMap((own) => ['', outsider.passphrase].map((words) => ({ args: [...name.split(' '), ...own], words }))),
  );
  const { stdout, stderr } = spawnSync(process.execPath, [join(import.meta.dirname, 'commands.ts')], {
    input: JSON.stringify(runs),
    encoding: 'latin1',
    maxBuffer: 1e8,
    env: { ...env, HOME: home, USER: outsider.name, VOICEKEEP_HOME: join(home, 'data') },
  });
  const [printed, told] = [stdout, stderr].map((text) => text.split('\0end\0')) as [string[], string[]];
  assert.equal(printed.length, runs.length + 1, told.at(-1));
  for (const [i, text] of printed.entries())
    assert.deepEqual(found(Buffer.from(text + told[i], 'latin1'), needles), [], `${runs[i]?.args}`);
  assert.deepEqual(traces([...written, out], needles), []);
});
