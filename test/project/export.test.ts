import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { exportProject } from '../../core/project/export.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { elanFile } from '../formats/elan-files.ts';
import { wav, workspace } from './workspace.ts';

const story = elanFile([
  {
    id: 'utterance',
    speaker: 'Ann',
    rows: [
      [0, 1000, 'one'],
      [2000, 3000, 'two'],
    ],
  },
]);

async function exported() {
  const space = workspace();
  space.put('story.wav', wav());
  await space.bring(space.put('story.eaf', story));
  const folder = join(space.folder, 'out');
  const again = async () =>
    (await Array.fromAsync(exportProject(space.access, { format: 'eaf', folder }))).flatMap(
      (out) => ('failure' in out && out.failure) || [],
    );
  assert.deepEqual(await again(), []);
  return { ...space, again, out: folder, file: readFileSync(join(folder, 'story.eaf'), 'utf8') };
}

test("puts the unaltered audio beside an ELAN file that names none of this machine's folders", async () => {
  using space = await exported();
  assert.deepEqual(readFileSync(join(space.out, 'story.wav')), wav());
  assert.doesNotMatch(space.file, /voicekeep%20r|case/);
  assert.deepEqual(await space.again(), []);
  assert.equal(space.count('elan_versions'), 2);
});

test('edits to an exported file come back as revisions, and leave later work alone', async () => {
  using space = await exported();
  const ids = space.segments().map(({ id }) => id);
  await space.bring(space.put('story.eaf', story.replace('>two<', '>too<')));
  await space.bring(space.put('out/story.eaf', space.file.replace('>one<', '>won<')));
  assert.deepEqual(space.texts(), ['won', 'too']);
  assert.deepEqual(
    space.segments().map(({ id }) => id),
    ids,
  );
});

test('does not export over an edited file', async () => {
  using space = await exported();
  const path = space.put('out/story.eaf', space.file.replace('>one<', '>won<'));
  assert.match((await space.again())[0]!, /someone's work/);
  assert.match(readFileSync(path, 'utf8'), />won</);
});

test('gives recordings with one title different names, and lets no damaged audio out', async () => {
  using space = await exported();
  await space.bring(space.put('a/Story.wav', wav(1)));
  await space.bring(space.put('b/hurt.wav', wav(2)));
  space.project.vault.write(listRecordings(space.project.vault)[2]!.file, [wav(3)]);
  assert.match((await space.again()).join(), /damaged/);
  assert.match(
    readdirSync(space.out).sort().join(),
    /^Story-\w{8}\.eaf,Story-\w{8}\.wav,TERMS.*,story\.eaf,story\.wav$/,
  );
  await space.bring(join(space.folder, 'b'));
  assert.deepEqual(await space.again(), []);
});
