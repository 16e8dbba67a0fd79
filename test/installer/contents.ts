/** What must be true of an installed app's files, on any system. */
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { TestContext } from 'node:test';
import { listPackage, statFile } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { runtimeLibraries } from '../../scripts/installer/windows-runtime.ts';
import { runTimePackages } from '../../scripts/run-time-packages.ts';

export async function checkContents(t: TestContext, executable: string): Promise<void> {
  const resources = join(dirname(executable), process.platform === 'darwin' ? '../Resources' : 'resources');
  const archive = join(resources, 'app.asar');
  const files = listPackage(archive, { isPack: false }).map((path) => path.slice(1).replaceAll(sep, '/'));

  await t.test('holds native libraries for this system alone, outside the archive', () => {
    const native = files.filter((path) => /\.(node|dll|dylib|so(\.\d+)*)$/.test(path));
    assert.equal(native.filter((path) => path.endsWith('.node')).length, 2);
    for (const path of native) {
      assert.match(path, new RegExp(`/${process.platform}[/-]${process.arch}[/.]`));
      assert.ok(statFile(archive, join(path)).unpacked && existsSync(join(`${archive}.unpacked`, path)), path);
    }
  });

  await t.test('holds no development package, and a licence for every other', () => {
    const packed = files.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/.exec(path)?.[1] ?? []);
    assert.deepEqual(new Set(packed), new Set(runTimePackages.map(({ name }) => name)));
    const notices = readFileSync(join(resources, 'licences/packages.txt'), 'utf8');
    for (const { name, version } of runTimePackages) assert.ok(notices.includes(`${name} ${version}`), name);
    assert.ok(readdirSync(join(resources, 'licences/texts')).includes('GPL-2.0.txt'));
  });

  await t.test('cannot be made to run other code', async () => {
    const wire = await getCurrentFuseWire(executable);
    const states = (...names: (keyof typeof FuseV1Options)[]) =>
      String.fromCharCode(...names.map((name) => wire[FuseV1Options[name]]));
    assert.equal(states('RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'), '000');
    assert.equal(states('OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'), '11');
  });

  // A machine that builds has the runtime in its system folder, so the app would work there without it.
  await t.test('brings the Visual C++ runtime', { skip: process.platform !== 'win32' }, () => {
    const folder = join(`${archive}.unpacked`, dirname(files.find((path) => path.endsWith('onnxruntime.dll'))!));
    for (const library of runtimeLibraries) assert.ok(existsSync(join(folder, library)), library);
  });
}
