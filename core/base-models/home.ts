import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where base models are kept: one folder for each user, shared by all their projects. */
export function modelsHome(): string {
  const { VOICEKEEP_MODELS: chosen } = process.env;
  return chosen ? resolve(chosen) : join(appHome(), 'models');
}

/** The read-only, compact models that came in an installer. The Electron shell says where they are. */
export function packedShelf(): string | undefined {
  return process.env.VOICEKEEP_PACKED_MODELS;
}

/** Where this user's preferences are kept, and by default their base models. */
export function appHome(): string {
  return process.env.VOICEKEEP_HOME || join(dataFolder(), 'voicekeep');
}

function dataFolder(): string {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  return process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share');
}
