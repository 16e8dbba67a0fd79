/** A sync service would upload a project's recordings, and can corrupt its database by copying it mid-write. */
import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '../problem.ts';

const syncedName =
  /^((Dropbox|OneDrive|Nextcloud|ownCloud|Google ?Drive|Proton ?Drive|Yandex\.?Disk)( \(.*\)| ?- ?.*)?|My Drive|Mon Drive|Mi unidad|Meu Drive|Meine Ablage|Shared drives|iCloud ?Drive|Mobile Documents|CloudStorage|Box Sync|pCloud ?Drive|MEGAsync|SynologyDrive|Seafile)$/i;
/** These are ordinary words, so they count only where their services put them. */
const syncedInHome = /^(Box|MEGA|Sync)$/;

function isSyncRoot(folder: string, home: string): boolean {
  const name = basename(folder);
  if (syncedName.test(name)) return true;
  if (['OneDrive', 'OneDriveConsumer', 'OneDriveCommercial'].some((key) => process.env[key] === folder)) return true;
  // Dropbox marks its folder with a file. The folder of that name in a home holds only its settings.
  if (statSync(join(folder, '.dropbox'), { throwIfNoEntry: false })?.isFile()) return true;
  if (['.stfolder', '.nextcloudsync.log', '.owncloudsync.log'].some((mark) => existsSync(join(folder, mark))))
    return true;
  if (dirname(folder) !== home) return false;
  // macOS can sync these two in place, and then lists them in iCloud Drive.
  const inICloud =
    /^(Desktop|Documents)$/.test(name) && join(home, 'Library/Mobile Documents/com~apple~CloudDocs', name);
  return syncedInHome.test(name) || (!!inICloud && existsSync(inICloud));
}

function real(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
}

/** The synced folder that `path` is in, if any. The path need not exist. */
export function syncedFolderOf(path: string, home = homedir()): string | undefined {
  for (const start of new Set([resolve(path), real(resolve(path))])) {
    for (let folder = start; dirname(folder) !== folder; folder = dirname(folder)) {
      const isFile = existsSync(folder) && !statSync(folder).isDirectory();
      if (isFile) return undefined;
      if (existsSync(folder) ? isSyncRoot(folder, home) : syncedName.test(basename(folder))) return folder;
    }
  }
  return undefined;
}

export function refuseSynced(path: string): void {
  const synced = syncedFolderOf(path);
  if (!synced) return;
  throw new Refusal(
    'synced',
    `${path}: ${synced} is synced to the cloud, which would upload the recordings and can corrupt the project. Keep the project outside it`,
  );
}
