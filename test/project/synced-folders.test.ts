import assert from 'node:assert/strict';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createProject } from '../../core/project/project.ts';
import { syncedFolderOf } from '../../core/project/synced-folders.ts';
import { newFolder } from '../formats/elan-files.ts';

test('knows the usual synced folders by name, mark and link, and no others', () => {
  const home = newFolder();
  const named = ['Dropbox (Team)', 'OneDrive - School', 'My Drive', 'Library/CloudStorage', 'Nextcloud', 'Box'];
  const iCloud = 'Library/Mobile Documents/com~apple~CloudDocs/Documents';
  const plain = ['Voicekeep', 'Desktop', 'stories/Box', 'Dropboxes'];
  for (const folder of [...named, ...plain, iCloud, 'Documents', 'renamed', '.dropbox'])
    mkdirSync(join(home, folder), { recursive: true });
  writeFileSync(join(home, 'renamed/.dropbox'), '');
  symlinkSync(join(home, 'Nextcloud'), join(home, 'link'));
  const isSynced = (folder: string) => !!syncedFolderOf(join(home, folder, 'new/project'), home);
  assert.deepEqual(
    [...named, 'Documents', 'renamed', 'link'].filter((folder) => !isSynced(folder)),
    [],
  );
  assert.deepEqual(plain.filter(isSynced), []);
});

test('makes no project in one, and says why', () => {
  const folder = join(newFolder(), 'Dropbox/project');
  assert.throws(
    () => createProject(folder, { language: 'Blorp' }),
    /Dropbox is synced to the cloud, which would upload/,
  );
  assert.ok(!existsSync(folder));
});
