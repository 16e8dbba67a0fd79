import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import Database from 'better-sqlite3-multiple-ciphers';
import { modelSegments } from '../../core/learning/models.ts';
import { createProject, languageTag, openProject } from '../../core/project/project.ts';
import { migrations } from '../../core/project/schema.ts';
import { describeTeaching, teachingSegments } from '../../core/project/teaching.ts';
import { getSetting, setSetting } from '../../core/project/vault.ts';
import { elanFile, newFolder } from '../formats/elan-files.ts';
import { wav, workspace } from './workspace.ts';

test('never makes a project over another', () => {
  using space = workspace();
  assert.throws(() => createProject(space.project.folder, { language: 'Other' }), /already a project/);
  assert.match(readFileSync(join(space.project.folder, 'voicekeep.json'), 'utf8'), /Blorp/);
});

test("refuses a language's name in place of its code, and a layer that is no number", () => {
  assert.throws(() => createProject(newFolder(), { language: 'Blorp', contact: ['French'] }), /not a language code/);
  assert.throws(() => createProject(newFolder(), { language: 'Blorp', layer: Number('six') }), /"layer"/);
});

test('refuses a newer format, and does not start afresh when the database is damaged or gone', () => {
  const space = workspace();
  const { folder, vault } = space.project;
  vault.db.pragma('user_version = 99');
  space[Symbol.dispose]();
  assert.throws(() => openProject(folder), /newer Voicekeep/);
  const database = space.put('project/open-vault/vault.sqlite', 'junk '.repeat(500));
  assert.throws(() => openProject(folder), /vault\.sqlite: the database is damaged/);
  rmSync(database);
  assert.throws(() => openProject(folder), /missing/);
});

test('stores files whole, and only inside the vault', () => {
  using space = workspace();
  const { vault } = space.project;
  function* failing() {
    yield 'half';
    throw new Error('stopped');
  }
  vault.write('models/1.bin', ['whole']);
  assert.throws(() => vault.write('models/1.bin', failing()), /stopped/);
  using stored = vault.read('models/1.bin');
  assert.equal(Buffer.from(stored.read(0, 99)).toString(), 'whole');
  assert.throws(() => vault.read('../voicekeep.json'), /not a file of the vault/);
});

test('remembers and forgets the current model', () => {
  using space = workspace();
  for (const value of ['one', 'two', null]) {
    setSetting(space.project.vault, 'current_model', value);
    assert.equal(getSetting(space.project.vault, 'current_model'), value);
  }
});

test('keeps the cache between uses, and starts a damaged one again', () => {
  using space = workspace();
  const create = () => {
    const cache = space.project.vault.openCache();
    try {
      cache.exec('CREATE TABLE features (value)');
    } finally {
      cache.close();
    }
  };
  create();
  assert.throws(create, /already exists/);
  space.put('project/open-vault/cache/cache.sqlite', 'junk '.repeat(500));
  create();
});

const bilingual = elanFile([
  { id: 'tx@a', language: 'qaa', rows: [[0, 2000, 'zop blee']] },
  { id: 'tx@b', language: 'fra', rows: [[2000, 9000, 'il pleut']] },
  { id: 'tx@c', rows: [[9000, 10_000, 'untagged']] },
]);

for (const [how, settings, tag, text] of [
  ['its code', { code: 'qaa-CG' }, 'qaa-CG', 'zop blee'],
  ['not being the contact language', { contact: ['fr'] }, 'qaa', 'zop blee'],
  ['having the most speech', {}, 'fr', 'il pleut'],
] satisfies [string, object, string, string][]) {
  test(`only the community's language teaches, known by ${how}`, async () => {
    using space = workspace(settings);
    space.put('story.wav', wav());
    await space.bring(space.put('story.eaf', bilingual));
    assert.equal(languageTag(space.project), tag);
    assert.deepEqual(space.teaching(), [text, 'untagged']);
    assert.match(describeTeaching(space.project), /marked as \w+ (does not teach|teaches which language is which)/);
  });
}

test('teaches in an order that does not depend on the order of import', async () => {
  async function taught(levels: number[]) {
    using space = workspace();
    for (const level of levels) {
      space.put(`${level}.wav`, wav(level));
      await space.bring(space.put(`${level}.eaf`, elanFile([{ id: 'tx', rows: [[0, 900, `take ${level}`]] }])));
    }
    assert.equal(languageTag(space.project), 'und');
    return space.teaching();
  }
  assert.deepEqual(await taught([1, 2, 3]), await taught([3, 1, 2]));
});

test('a project of format 1 opens whole', () => {
  const folder = newFolder();
  mkdirSync(join(folder, 'open-vault'));
  writeFileSync(join(folder, 'voicekeep.json'), '{"id": "p", "language": "Blorp"}');
  const db = new Database(join(folder, 'open-vault/vault.sqlite'));
  db.exec(`BEGIN; ${migrations[0]}; PRAGMA user_version = 1;
    INSERT INTO recordings (id, title, sha256, file, source_path, duration, imported) VALUES ('r', 'Story', '', '', '', 9, '');
    INSERT INTO segments VALUES ('s', 'r', 'v', 1);
    INSERT INTO revisions VALUES ('v', 's', NULL, '', '', '', 0, 1, NULL, NULL, 'aba', '[]', 0, 0, 0, 0, '');
    INSERT INTO models VALUES ('m', 1, '', '', '{}');
    INSERT INTO model_segments VALUES ('m', 's', 'v', 0); COMMIT`).close();
  using project = openProject(folder);
  assert.deepEqual(
    [teachingSegments(project).map(({ text }) => text), modelSegments(project.vault, 'm')],
    [['aba'], [{ id: 's', revisionId: 'v', heldBack: false }]],
  );
});
