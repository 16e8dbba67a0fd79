import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { checkProject } from '../../core/backup/check.ts';
import { restore } from '../../core/backup/restore.ts';
import { Access } from '../../core/circles/access.ts';
import { newRecoveryKey } from '../../core/circles/keys.ts';
import { createCircle } from '../../core/circles/members.ts';
import { admit, settle } from '../../core/circles/settle.ts';
import { wholeLibrary } from '../../core/library/library.ts';
import { readSegments } from '../../core/project/segments.ts';
import { Random } from '../../native-models/training/random.ts';
import { until } from '../app/server.ts';
import { newFolder } from '../formats/elan-files.ts';
import { wav } from '../project/workspace.ts';
import { guarded, traces } from './guarded.ts';

const kills = Number(process.env.KILLS ?? 15);

interface News {
  trying?: { text?: string; place?: string };
  text?: string;
  place?: string;
  imported?: string;
  backedUp?: boolean;
}

/**
 * Gives the project's folder as it is at random moments of the work, each within about two rounds of the last, with
 * the news since then. Starting a process takes longer than all else, so most moments freeze it and copy the folder,
 * which then holds just what a kill would have left. The last is a real kill, which the next process must recover from.
 */
async function* interruptions(order: { folder: string }, moments: number, random: Random) {
  const diary = join(newFolder(), 'diary');
  writeFileSync(diary, '');
  const script = join(import.meta.dirname, 'victim.ts');
  const child = spawn(process.execPath, [script, JSON.stringify({ ...order, diary })], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, NODE_COMPILE_CACHE: compiled },
  });
  const closed = once(child, 'close');
  using _ = { [Symbol.dispose]: () => child.kill('SIGKILL') };
  const [roundMs] = await Promise.race([once(child.stdout, 'data'), closed]);
  let heard = 0;
  function news(): News[] {
    const lines = readFileSync(diary, 'utf8').split('\n').slice(heard, -1);
    heard += lines.length;
    return lines.map((line) => JSON.parse(line));
  }
  for (let left = moments; left > 1; left--) {
    await setTimeout(random.between(0, 2 * Number(roundMs)));
    assert.ok(child.kill('SIGSTOP'));
    await until(() => readFileSync(`/proc/${child.pid}/stat`, 'utf8').includes(') T '));
    const folder = join(newFolder(), 'frozen');
    cpSync(order.folder, folder, { recursive: true });
    yield { folder, news: news() };
    child.kill('SIGCONT');
  }
  await setTimeout(random.between(0, 2 * Number(roundMs)));
  child.kill('SIGKILL');
  assert.equal((await closed)[1], 'SIGKILL');
  yield { folder: order.folder, news: news() };
}
const compiled = newFolder();

async function* allInterruptions(order: { folder: string }, random: Random) {
  const each = process.platform === 'linux' ? 5 : 1;
  for (let left = kills; left > 0; left -= each) yield* interruptions(order, Math.min(left, each), random);
}

function textOf(access: Access, id: string): string {
  const texts = readSegments(access.holding(id).vault, id).map(({ text }) => text);
  assert.deepEqual(texts, Array(30).fill(texts[0]), 'an edit is there whole or not at all');
  return texts[0]!;
}

for (const [seed, work] of ['import', 'edit', 'restrict', 'rekey', 'backup'].entries()) {
  test(`${kills} kills at random moments of ${work} lose nothing that was confirmed`, async () => {
    using space = await guarded();
    await createCircle(space.access, 'Weavers', await newRecoveryKey());
    const id = await space.story('lullaby', 'Ann', Array(30).fill('marker'), space.circle());
    await space.story('story', 'Ben', ['oka']);
    space.lock();
    const order = {
      work,
      folder: space.project.folder,
      scratch: newFolder(),
      stick: newFolder(),
      keeper: space.keeper,
      id,
    };
    const imported: string[] = [];
    let known = { text: 'marker', place: 'Elders' };
    let [tried, sinceBackup] = [known, [known.text]];

    for await (const { folder, news: all } of allInterruptions(order, new Random(seed))) {
      for (const news of all) {
        if (news.imported) imported.push(news.imported);
        if (news.trying) tried = { ...known, ...news.trying };
        if (news.text || news.place) known = tried;
        sinceBackup = news.backedUp ? [known.text] : [...sinceBackup, known.text];
      }
      using access = new Access(folder);
      settle(access);
      const isOpen = wholeLibrary(access, id).length > 0;
      if (!isOpen) assert.deepEqual(traces([folder], ['marker', 'lullaby', wav(1).subarray(44, 144)]), []);

      await admit(access, space.keeper);
      const [entry, ...twins] = wholeLibrary(access, id);
      const now = { text: textOf(access, id), place: entry!.circle?.name ?? 'open' };
      assert.deepEqual([twins, isOpen], [[], now.place === 'open']);
      assert.ok([known, tried].some(({ text, place }) => text === now.text && place === now.place));
      if (folder === order.folder) [known, tried] = [now, now];
      assert.deepEqual(checkProject(access).failures, []);
      const seconds = new Map(wholeLibrary(access).map(({ title, corrected }) => [title, corrected]));
      for (const title of imported) assert.ok(seconds.get(title)! > 0.19);

      if (work !== 'backup') continue;
      const restored = await restore(order.stick, () => join(order.scratch, 'restored'));
      {
        using there = new Access(restored.folder);
        await admit(there, space.keeper);
        assert.deepEqual([...restored.failures, ...checkProject(there).failures], []);
        assert.ok(sinceBackup.includes(textOf(there, id)));
      }
      rmSync(restored.folder, { recursive: true });
    }
  });
}
