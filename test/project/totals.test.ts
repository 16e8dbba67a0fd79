import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { release, restrict } from '../../core/circles/restrict.ts';
import { applyEdit } from '../../core/editing/edits.ts';
import { learningStatus } from '../../core/learning/readiness.ts';
import { library } from '../../core/library/library.ts';
import { speakersIn } from '../../core/project/belongings.ts';
import { openProject } from '../../core/project/project.ts';
import { migrations } from '../../core/project/schema.ts';
import type { Vault } from '../../core/project/vault.ts';
import { Database } from '../../core/sqlite.ts';
import { Random } from '../../native-models/training/random.ts';
import { guarded, keepModel } from '../circles/guarded.ts';
import { newFolder } from '../formats/elan-files.ts';

function assertAddsUp({ db }: Vault): void {
  const [key, rows] = ['recording_id, stage, speaker, language', (query: string) => db.prepare(query).raw().all()];
  assert.deepEqual(
    rows(`SELECT ${key}, segments, flags, round(seconds, 3) FROM totals ORDER BY ${key}`),
    rows(
      `SELECT ${key}, count(*), sum(flagged), round(sum(seconds), 3) FROM summaries GROUP BY ${key} ORDER BY ${key}`,
    ),
  );
}

test('the totals follow every edit, and move with their recording', async () => {
  using space = await guarded();
  const { access, project } = space;
  const story = await space.story('story', 'Ann', ['aba', 'oka']);
  const [random, ids] = [new Random(1), Array.from({ length: 6 }, () => randomUUID())];
  const pick = <T>(...choices: T[]) => choices[random.below(choices.length)]!;
  project.vault.db.transaction(() => {
    for (let i = 0; i < 200; i++) {
      const marks = { draft: pick(true, false), flagged: pick(true, false), deleted: pick(true, false, false) };
      const said = { text: pick('', 'aba'), speaker: pick(null, 'Ann', 'Ben'), language: pick(null, 'fr') };
      const change = { id: pick(...ids), start: 0.1, end: 1 + random.below(9000) / 1000, ...marks, ...said };
      applyEdit(project, story, { id: randomUUID(), changes: [change] }, 'Kay');
      assertAddsUp(project.vault);
    }
  })();
  const before = library(project.vault);
  await restrict(access, project, [story], space.circle());
  assert.equal(space.count('totals'), 0);
  assertAddsUp(space.circle().vault);
  await release(access, space.circle(), [story]);
  assert.deepEqual(library(project.vault), before);
});

test('speech is new until a model has learned it', async () => {
  using space = await guarded();
  await space.story('first', 'Ann', ['aba', 'oka']);
  keepModel(space.project);
  await space.story('second', 'Ann', ['obé']);
  const { seconds, newSeconds, recordings } = learningStatus(space.project);
  assert.deepEqual([seconds, newSeconds, recordings.map((own) => own.seconds).sort()], [4.5, 1.5, [1.5, 3]]);
});

test("a recording's speakers include those of its history, among few recordings or many", async () => {
  using space = await guarded();
  const story = await space.story('story', 'Ann', ['aba']);
  applyEdit(
    space.project,
    story,
    { id: randomUUID(), changes: [{ id: space.segments()[0]!.id, speaker: 'Ben' }] },
    'Kay',
  );
  await space.story('other', 'Cy', ['oka']);
  for (const length of [0, 200]) {
    const absent = Array.from({ length }, (_, i) => `${i}`);
    assert.deepEqual(speakersIn(space.project.vault, [story, ...absent]), ['Ann', 'Ben']);
  }
});

test('a project of format 6 gets its totals, and keeps its holds', () => {
  const folder = newFolder();
  mkdirSync(join(folder, 'open-vault'));
  writeFileSync(join(folder, 'voicekeep.json'), '{"id": "p", "language": "Blorp"}');
  const db = new Database(join(folder, 'open-vault/vault.sqlite'));
  db.exec(`BEGIN; ${migrations.slice(0, 6).join(';\n')}; PRAGMA user_version = 6;
    INSERT INTO recordings (id, title, sha256, file, source_path, duration, imported) VALUES ('r', 'Story', '', '', '', 9, '');
    INSERT INTO summaries VALUES ('r', 'a', 0, 1.5, 'corrected', 1, 'Ann', NULL, '', ''),
      ('r', 'b', 2, 2, 'corrected', 1, 'Ann', NULL, '', ''), ('r', 'c', 5, 3, 'draft', 0, NULL, NULL, '', '');
    INSERT INTO holds VALUES ('Ben', NULL, '[]', ''); COMMIT`).close();
  using project = openProject(folder);
  const { corrected, draft, flags, speakers } = library(project.vault)[0]!;
  assert.deepEqual([corrected, draft, flags, speakers], [3.5, 3, 2, ['Ann']]);
  assert.deepEqual(project.vault.db.prepare('SELECT speaker, writing FROM holds').raw().all(), [['Ben', '[]']]);
});
