/** Full, read-only and unplugged disks. Each fault must say what is wrong, lose nothing, and let the work be done again. */
import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Watch } from '../../native-models/progress.ts';
import { enterOwnMounts, smallDisk } from './disk.ts';

const skip = !enterOwnMounts() && 'this system cannot give a process mounts of its own';

const { backUp } = await import('../../core/backup/backup.ts');
const { restore } = await import('../../core/backup/restore.ts');
const { restrict } = await import('../../core/circles/restrict.ts');
const { exchange } = await import('../../core/exchange/exchange.ts');
const { importPaths } = await import('../../core/import/import.ts');
const { failureOf, Problem } = await import('../../core/problem.ts');
const { startServer, until } = await import('../app/server.ts');
const { edit } = await import('../exchange/laptops.ts');
const { elanFile, newFolder } = await import('../formats/elan-files.ts');
const { wav } = await import('../project/workspace.ts');
const { command, copyOf, credentials, onNewComputer, team } = await import('./team.ts');

const { laptop, stick, story, put, open, contents, before, merged } = await team();
type Access = Awaited<ReturnType<typeof open>>;
type Work = (access: Access, stick: string, watch?: Watch) => Promise<unknown>;

/** Kilobytes between the amounts of room that are tried. With 4, every write fails in turn. */
const step = Number(process.env.ROOM_STEP ?? 96);

function noFailures({ failures: [first] }: { failures: string[] }): void {
  if (first) throw new Problem(first);
}

put('new.wav', wav(9));
const fresh = put('new.eaf', elanFile([{ id: 'tx', rows: [[0, 900, 'ebo']] }]));
const exchanging: Work = (access, to, watch) => exchange(access, { stick: to, credentials }, watch).then(noFailures);
const backingUp: Work = (access, to, watch) => backUp(access, to, watch).then(noFailures);
const importing: Work = async ({ project }) => {
  for await (const result of importPaths(project, [fresh])) if ('failure' in result) throw new Problem(result.failure);
};
const long = 'aba'.repeat(9000);

const onLaptop: [string, Work, object][] = [
  ['importing', importing, { ...before, new: 'ebo' }],
  ['editing', async (access) => edit(access, story, 0, { text: long }), { ...before, story: `${long} okka` }],
  ['restricting', (access) => restrict(access, access.holding(story), [story], access.circle('Elders')), before],
  ['an exchange', exchanging, merged],
];

/** Tries more and more room, until the work fits. `attempt` gives the failure, if there was one. */
async function untilItFits(attempt: (room: number) => Promise<unknown>): Promise<void> {
  for (let room = 0; ; room += step * 1024) {
    const error = await attempt(room);
    if (!error) return assert.ok(room > 0, 'it failed at least once');
    assert.equal(failureOf(error).reason, 'diskFull', `${room} bytes: ${(error as Error).stack}`);
  }
}

async function attempt(work: Work, folder: string, to: string, watch?: Watch): Promise<Error | undefined> {
  try {
    using access = await open(folder);
    await work(access, to, watch);
  } catch (error) {
    return error as Error;
  }
}

for (const [name, work, after] of onLaptop) {
  test(`a laptop that fills up during ${name} says so, and loses nothing`, { skip }, async () => {
    using disk = smallDisk();
    await untilItFits(async (room) => {
      const [folder, to] = [onNewComputer(laptop, join(disk.path, 'project')), copyOf(stick)];
      disk.fill(room);
      const error = await attempt(work, folder, to);
      disk.makeRoom();
      const { story: text, song } = await contents(folder);
      assert.ok(song === before.song && [before, after].some((own) => 'story' in own && own.story === text));
      assert.ifError(await attempt(work, folder, to));
      assert.deepEqual(await contents(folder), after);
      rmSync(folder, { recursive: true });
      return error;
    });
  });
}

/** What a stick holds must be enough to make the project again. */
const fromStick = {
  'a backup': [backingUp, async (to: string) => (await restore(to, newFolder)).folder],
  'an exchange': [
    exchanging,
    async (to: string) => {
      using access = await (await import('../exchange/laptops.ts')).joined(to, credentials);
      return access.project.folder;
    },
  ],
} as const;

for (const [name, [work, remake]] of Object.entries(fromStick)) {
  async function finishes(folder: string, to: string): Promise<void> {
    assert.ifError(await attempt(work, folder, to));
    assert.deepEqual([await contents(folder), await contents(await remake(to))], [before, before]);
    for (const own of readdirSync(to)) rmSync(join(to, own), { recursive: true });
  }

  test(`a stick that fills up during ${name} is named, and can be used again`, { skip }, async () => {
    using disk = smallDisk();
    await untilItFits(async (room) => {
      const folder = onNewComputer(laptop);
      disk.fill(room * 2);
      const error = await attempt(work, folder, disk.path);
      disk.makeRoom();
      if (error) assert.ok(failureOf(error).message.startsWith(disk.path), error.stack);
      await finishes(folder, disk.path);
      return error;
    });
  });

  test(`a stick that is pulled out during ${name} leaves nothing in its place`, { skip }, async () => {
    using disk = smallDisk();
    for (let moment = 0, error: Error | undefined; !moment || error; moment++) {
      let steps = 0;
      const folder = onNewComputer(laptop);
      error = await attempt(work, folder, disk.path, { onProgress: () => steps++ === moment && disk.pullOut() });
      if (steps <= moment) return assert.ok(moment > 1 && !error);
      assert.deepEqual([error && failureOf(error).reason, readdirSync(disk.path)], ['unplugged', []], error?.stack);
      disk.plugIn();
      await finishes(folder, disk.path);
    }
  });

  test(`a stick that is read-only is named by ${name}`, { skip }, async () => {
    using disk = smallDisk();
    const folder = onNewComputer(laptop);
    for (const _ of ['new', 'used']) {
      disk.protect();
      const { reason, message } = failureOf(await attempt(work, folder, disk.path));
      assert.deepEqual([reason, message.startsWith(disk.path)], ['noPermission', true], message);
      disk.protect('rw');
      assert.ifError(await attempt(work, folder, disk.path));
    }
  });
}

for (const [fault, cause] of [
  ['protect', /permission denied/],
  ['fill', /the disk is full/],
] as const) {
  test(`a project can be backed up from a disk where other commands say "${cause.source}"`, { skip }, async () => {
    using disk = smallDisk();
    const [folder, to] = [onNewComputer(laptop, join(disk.path, 'project')), newFolder()];
    disk[fault]();
    const { status, stderr } = command('restrict', folder, 'story', '--circle', 'Elders');
    assert.deepEqual([status, stderr.split('\n').length], [1, 2]);
    assert.match(stderr, cause);
    assert.equal(command('backup', folder, to).status, 0);
    assert.deepEqual(await contents((await restore(to, newFolder)).folder), before);
  });
}

test('in the app, a take and an edit that meet a full or unplugged disk go on afterwards', { skip }, async () => {
  using disk = smallDisk();
  const folder = onNewComputer(laptop, join(disk.path, 'project'));
  await using server = await startServer({ project: folder });
  const { call } = server;
  const reasonFor = async (...request: Parameters<typeof call>) =>
    (await (await server.request(...request)).json()).reason;
  await call('POST', 'unlock', credentials);
  const { circle } = (await call('GET', 'recordings')).find((own: { circle?: object }) => own.circle);
  const [samples, takes] = [randomBytes(300_000), [randomUUID(), randomUUID()]];
  const piece = (id: string, n: number) =>
    ['POST', `takes/${id}/samples?offset=${n * 1e5}`, samples.subarray(n * 1e5, (n + 1) * 1e5)] as const;
  const changes = [{ id: randomUUID(), start: 9, end: 10, text: 'ebo' }];
  const editing = ['POST', `recordings/${story}/edits`, { id: randomUUID(), changes }] as const;
  for (const [i, id] of takes.entries()) {
    await call('PUT', `takes/${id}`, {
      circle: i ? circle.id : undefined,
      channels: 1,
      details: { title: `take ${i}` },
    });
    await call(...piece(id, 0));
  }
  for (const [n, fault, mend, reason] of [
    [1, () => disk.fill(20_480), disk.makeRoom, 'diskFull'],
    [2, disk.pullOut, disk.plugIn, 'unplugged'],
  ] as const) {
    fault();
    for (const id of takes) assert.equal(await reasonFor(...piece(id, n)), reason);
    assert.equal(await reasonFor(...editing), reason);
    mend();
    for (const id of takes) await call(...piece(id, n));
  }
  await call(...editing);

  // With no room for a second copy, the take waits as it is.
  disk.fill(200_000);
  for (const id of takes) await call('POST', `takes/${id}/finish`);
  await until(async () => (await server.jobs()).filter(({ failure }) => failure?.reason === 'diskFull').length === 2);
  disk.makeRoom();
  await server.kill();
  await using again = await startServer({ project: folder });
  await again.call('POST', 'unlock', credentials);
  await until(async () => (await again.jobs()).every(({ task, state }) => task.kind !== 'take' || state === 'done'));
  for (const id of takes) {
    const stored = await again.request('GET', `recordings/${id}/original`);
    assert.ok(
      Buffer.from(await stored.arrayBuffer())
        .subarray(80)
        .equals(samples),
    );
  }
  assert.deepEqual(await contents(folder), { ...before, story: 'aba okka ebo', 'take 0': '', 'take 1': '' });
});

test('the app takes up a project again when its disk comes back as another device', { skip }, async () => {
  using disk = smallDisk();
  const folder = onNewComputer(laptop, join(disk.path, 'project'));
  await using server = await startServer({ project: folder });
  const changes = [{ id: randomUUID(), start: 9, end: 10, text: 'ebo' }];
  const editing = ['POST', `recordings/${story}/edits`, { id: randomUUID(), changes }] as const;
  const away = copyOf(folder);
  disk.pullOut();
  assert.equal((await server.request(...editing)).status, 409);
  copyOf(away, folder);
  await until(async () => (await server.request(...editing)).ok, 5);
  assert.equal((await contents(folder)).story, 'aba okka ebo');
});
