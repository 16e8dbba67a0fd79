import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { checkProject } from '../../core/backup/check.ts';
import { restore } from '../../core/backup/restore.ts';
import { Access } from '../../core/circles/access.ts';
import { newRecoveryKey } from '../../core/circles/keys.ts';
import { createCircle } from '../../core/circles/members.ts';
import { admit, settle } from '../../core/circles/settle.ts';
import { wholeLibrary } from '../../core/library/library.ts';
import { readSegments } from '../../core/project/segments.ts';
import { Random } from '../../native-models/training/random.ts';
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
  tookMs?: number;
}

/** Lets one round of the work finish, and kills the process at a random moment within about the next two. */
async function killDuring(order: object, random: Random): Promise<News[]> {
  const script = join(import.meta.dirname, 'victim.ts');
  const child = spawn(process.execPath, [script, JSON.stringify(order)], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, NODE_COMPILE_CACHE: compiled },
  });
  const closed = once(child, 'close');
  const all: News[] = [];
  for await (const line of createInterface(child.stdout)) {
    const news: News = JSON.parse(line);
    if (news.tookMs) setTimeout(() => child.kill('SIGKILL'), random.between(0, 2 * news.tookMs));
    all.push(news);
  }
  assert.equal((await closed)[1], 'SIGKILL');
  return all;
}
const compiled = newFolder();

function textOf(access: Access, id: string): string {
  const texts = readSegments(access.holding(id).vault, id).map(({ text }) => text);
  assert.deepEqual(texts, Array(30).fill(texts[0]), 'an edit is there whole or not at all');
  return texts[0]!;
}

for (const [seed, work] of ['import', 'edit', 'restrict', 'rekey', 'backup'].entries()) {
  test(`${kills} kills at random moments of ${work} lose nothing that was confirmed`, async () => {
    using space = await guarded();
    const { folder } = space.project;
    await createCircle(space.access, 'Weavers', await newRecoveryKey());
    const id = await space.story('lullaby', 'Ann', Array(30).fill('marker'), space.circle());
    await space.story('story', 'Ben', ['oka']);
    space.lock();
    const order = { work, folder, scratch: newFolder(), stick: newFolder(), keeper: space.keeper, id };
    const random = new Random(seed);
    const imported: string[] = [];
    let known = { text: 'marker', place: 'Elders' };

    for (let kill = 0; kill < kills; kill++) {
      let [tried, sinceBackup] = [known, [known.text]];
      for (const news of await killDuring(order, random)) {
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
      known = now;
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
