/** A real file system, small enough to fill, that only this process and its children can see. */
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder } from '../formats/elan-files.ts';

const inNamespace = ['--user', '--map-root-user', '--mount'];

/** Starts this test file again where it may mount. False if the system cannot do that, as outside Linux. */
export function enterOwnMounts(): boolean {
  if (process.env.OWN_MOUNTS) return true;
  const probe = spawnSync('unshare', [...inNamespace, 'mount', '-t', 'tmpfs', 'none', newFolder()]);
  if (probe.status !== 0) return false;
  const { status } = spawnSync('unshare', [...inNamespace, process.execPath, ...process.execArgv, process.argv[1]!], {
    stdio: 'inherit',
    env: { ...process.env, OWN_MOUNTS: '1' },
  });
  process.exit(status ?? 1);
}

const mount = (...args: string[]) => void execFileSync('mount', args);

export function smallDisk() {
  const [path, kept] = [newFolder(), newFolder()];
  mount('-t', 'tmpfs', '-o', 'size=16m', 'none', kept);
  const [plugIn, pullOut] = [() => mount('--bind', kept, path), () => void execFileSync('umount', ['--lazy', path])];
  const filler = join(kept, 'filler');
  plugIn();
  return {
    path,
    plugIn,
    /** Its folder stays behind on the computer's own disk, empty. */
    pullOut,
    fill(leaving = 0): void {
      const { bavail, bsize } = statfsSync(kept);
      writeFileSync(filler, new Uint8Array(bavail * bsize - leaving), { flag: 'a' });
    },
    makeRoom: () => rmSync(filler),
    protect: (how: 'ro' | 'rw' = 'ro') => mount('-o', `remount,bind,${how}`, path),
    [Symbol.dispose]: () => void spawnSync('umount', ['--lazy', path, kept]),
  };
}
