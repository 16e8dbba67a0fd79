/** The whole job through the command, with its default settings and a tiny base. Each test builds on the last. */
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3-multiple-ciphers';
import { obtainModel } from '../../core/base-models/obtain.ts';
import type { Transcript } from '../../core/transcript.ts';
import { speechFile } from '../engine/speech.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { newFolder } from '../formats/elan-files.ts';
import { writeRecording } from './tone-language.ts';

const cwd = newFolder();
const command = join(import.meta.dirname, '../../cli/voicekeep.js');
const whisper = await obtainModel('openai/whisper-tiny', {});
// Nothing else is passed on: the runtime's telemetry may keep quiet when it sees a CI variable.
const env = { PATH: process.env.PATH, HOME: join(cwd, 'home'), VOICEKEEP_MODELS: join(cwd, 'models') };
mkdirSync(env.HOME);
writeTinyW2vBert(join(cwd, 'base'));
writeRecording(join(cwd, 'in'), 'récit', { seed: 1, seconds: 125 });
const devRows = writeRecording(join(cwd, 'dev'), 'new ŋ', { seed: 2, seconds: 20 });

// strace sees sockets that native code opens, which no hook in JavaScript can.
const canTrace = spawnSync('strace', ['-o', join(cwd, 'probe'), 'true']).status === 0;
const traced = (log: string) =>
  canTrace ? ['strace', '-f', '--seccomp-bpf', '-e', 'trace=socket,connect', '-A', '-o', join(cwd, log)] : [];
function run(...args: string[]) {
  const [program, ...rest] = [...traced('sockets'), process.execPath, command, ...args];
  return spawnSync(program!, rest, { cwd, env, encoding: 'utf8' });
}

function succeed(...args: string[]): string {
  const { status, stdout, stderr } = run(...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

function hasSavedRun(): boolean {
  try {
    const cache = new Database(join(cwd, 'p/open-vault/cache/cache.sqlite'), { fileMustExist: true });
    const saved = cache.prepare('SELECT count(*) FROM run').pluck().get() === 1;
    cache.close();
    return saved;
  } catch {
    return false;
  }
}

test('says what to do when asked to transcribe before learning', () => {
  succeed('init', 'p', '--language', 'Blorp', '--code', 'qaa', '--base', 'base', '--layer', '1');
  succeed('import', 'p', 'in');
  const { status, stderr } = run('transcribe', 'dev/new ŋ.wav', '--project', 'p');
  assert.deepEqual(
    [status, stderr],
    [1, 'voicekeep: p: this project has not learned its language yet. Run "voicekeep learn"\n'],
  );
});

test('goes on learning after a kill', async () => {
  const child = spawn(process.execPath, [command, 'learn', 'p'], { cwd, env, stdio: 'ignore' });
  while (child.exitCode === null && !hasSavedRun()) await setTimeout(100);
  assert.ok(child.kill('SIGKILL'));
  await once(child, 'exit');
  const { stdout, stderr } = run('learn', 'p');
  assert.match(stderr, /Going on from where learning stopped/);
  assert.match(stdout, /^Model 1, learned from 2 min of speech: CER \d+\.\d%, WER \d+\.\d% on \d+ s held back\n$/);
  assert.match(succeed('versions', 'p'), /Model 1.*\(in use\)/);
});

test('scores in all and for each speaker', () => {
  const { cer, wer, segments, speakers } = JSON.parse(succeed('evaluate', 'p', 'dev', '--json'));
  assert.ok(cer < 3 && wer < 10);
  assert.equal(segments, devRows.length);
  assert.deepEqual(
    speakers.map(({ speaker }: { speaker: string }) => speaker),
    ['Ann', 'Ben'],
  );
  assert.match(run('evaluate', 'p', 'in').stderr, /récit\.wav: the model learned from this/);
});

test('transcribes given segments, with word times and confidence', () => {
  const { segments }: Transcript = JSON.parse(
    succeed('transcribe', 'dev/new ŋ.wav', '--project', 'p', '--segments', 'dev/new ŋ.eaf'),
  );
  assert.deepEqual(
    segments.map(({ start, end }) => [Math.round(start * 1000), Math.round(end * 1000)]),
    devRows.map((row) => row.slice(0, 2)),
  );
  for (const { start, end, text, words, language } of segments) {
    assert.deepEqual([language, words.map((word) => word.text).join(' ')], ['qaa', text]);
    // Each sentence ends 0.2 s before its segment does.
    assert.ok(words[0]!.start >= start && Math.abs(end - 0.2 - words.at(-1)!.end) < 0.21);
    assert.ok(words.every(({ confidence }) => confidence > 0 && confidence <= 1));
  }
});

test('its own drafts, imported unchanged, teach nothing', () => {
  succeed(
    'transcribe',
    'dev/new ŋ.wav',
    '--project',
    'p',
    '--segments',
    'dev/new ŋ.eaf',
    '--format',
    'eaf',
    '--out',
    'drafts',
  );
  succeed('import', 'p', 'drafts');
  assert.match(succeed('learn', 'p'), /nothing new to learn/);
});

test('a bad file gets one line, and the rest of the batch goes on', () => {
  writeFileSync(join(cwd, 'empty.wav'), '');
  writeFileSync(join(cwd, 'words.mp3'), 'not audio');
  copyFileSync(speechFile('story'), join(cwd, 'River.opus'));
  const files = ['empty.wav', speechFile('river'), 'words.mp3', 'absent.m4a', 'River.opus'];
  const { status, stderr } = run(
    'transcribe',
    ...files,
    '--language',
    'en',
    '--model',
    whisper,
    '--format',
    'srt',
    '--out',
    'out',
  );
  assert.equal(status, 1);
  const failed = stderr.split('\n').flatMap((line) => /^voicekeep: (.*?): /.exec(line)?.[1] ?? []);
  assert.deepEqual(failed, ['empty.wav', 'words.mp3', 'absent.m4a', 'River.opus']);
  assert.deepEqual(readdirSync(join(cwd, 'out')), ['river.srt']);
  assert.match(readFileSync(join(cwd, 'out/river.srt'), 'utf8'), /^1\n00:00:00,\d+ --> .*\n.*down to the river/);
});

test('refuses a language that Whisper does not know', () => {
  assert.match(
    run('transcribe', speechFile('river'), '--language', 'qaa', '--model', whisper).stderr,
    /does not know the language "qaa"/,
  );
});

test('none of these commands opened a socket or left anything in the home folder but timings and checksums', {
  skip: !canTrace && !process.env.CI && 'needs strace',
}, () => {
  const listen = "require('net').createServer().listen(0, '127.0.0.1', process.exit)";
  const [program, ...rest] = [...traced('control'), process.execPath, '-e', listen];
  spawnSync(program!, rest);
  assert.ok(existsSync(join(cwd, 'control')), 'strace must be installed');
  assert.match(readFileSync(join(cwd, 'control'), 'utf8'), /socket\(AF_INET/);

  const log = readFileSync(join(cwd, 'sockets'), 'utf8');
  assert.match(log, /exited with 0/);
  assert.deepEqual(log.match(/(socket|connect)\(.*/g), null);
  const left = readdirSync(env.HOME, { recursive: true, withFileTypes: true }).filter((own) => own.isFile());
  assert.deepEqual(
    left.filter(({ name }) => !/^(devices\.(json|lock)|drafts\.txt)$/.test(name)),
    [],
  );
});
