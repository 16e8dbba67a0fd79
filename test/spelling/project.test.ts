import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { evaluate } from '../../core/evaluation/evaluate.ts';
import { learn } from '../../core/learning/learn.ts';
import { currentModel, loadModel } from '../../core/learning/models.ts';
import { setDetails } from '../../core/library/details.ts';
import { exportProject } from '../../core/project/export.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { changeSpelling } from '../../core/spelling/stored.ts';
import { writeTinyW2vBert } from '../engine/tiny-models.ts';
import { elanFile, newFolder } from '../formats/elan-files.ts';
import { quickRecipe as recipe, writeRecording } from '../learning/tone-language.ts';
import { workspace } from '../project/workspace.ts';

test('recordings in two spellings teach as one, and are scored and exported in a third', async () => {
  using space = workspace({ base: writeTinyW2vBert(join(newFolder(), 'base')), layer: 1 });
  const { project, access } = space;
  const folder = join(space.folder, 'in');
  writeRecording(folder, 'main', { seed: 1, seconds: 70 });
  const rows = writeRecording(folder, 'phonetic', { seed: 2, seconds: 70 });
  const inIpa = (text: string) => `${text.replaceAll("'", 'ʔ').replaceAll('b', 'β')} [laughs]`;
  space.put(
    'in/phonetic.eaf',
    elanFile([{ id: 'tx', rows: rows.map(([start, end, text]) => [start, end, inIpa(text)]) }]),
  );
  await space.bring(folder);
  const written = space.texts();
  setDetails(project.vault, listRecordings(project.vault).find(({ title }) => title === 'phonetic')!.id, {
    spelling: 'IPA',
  });
  const tables = [
    { from: 'IPA', to: '', rules: "ʔ > '\nβ > b" },
    { from: '', to: 'school', rules: '˥ >\n◌́ >\nk > qu' },
  ];
  changeSpelling(project, {
    tables,
    units: 'apart',
    alphabet: { vowels: [...'aeo'], consonants: [..."'bk"], tones: ['˥', '\u0301'] },
  });

  await learn(project, { recipe });
  const { units } = loadModel(project.vault, currentModel(project.vault)!);
  assert.deepEqual(units.symbols.slice(2), [..."'abeko˥\u0301"]);
  const [own, school] = await Array.fromAsync([undefined, 'school'], (spelling) =>
    evaluate(project, undefined, { spelling, onFailure: assert.fail }),
  );
  assert.ok(own!.cer < 10 && school!.cer < 10 && own!.tones.count > 0 && school!.tones.count === 0);

  const out = join(space.folder, 'out');
  assert.ok(
    (await Array.fromAsync(exportProject(access, { format: 'txt', folder: out, spelling: 'school' }))).every(
      (own) => !('failure' in own),
    ),
  );
  const exported = readFileSync(join(out, readdirSync(out).find((name) => /^phonetic.*txt$/.test(name))!), 'utf8');
  assert.match(exported, /qu'o.*\[laughs\]/);
  assert.doesNotMatch(exported, /[ʔβ˥é]/);
  assert.deepEqual(space.texts(), written);
  assert.throws(() => changeSpelling(project, { learned: 'runes' }), /a rule table must name it/);
});
