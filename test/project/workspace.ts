/** A new project, with a folder of files to import beside it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { modelsHome } from '../../core/base-models/home.ts';
import { Access } from '../../core/circles/access.ts';
import { importPaths } from '../../core/import/import.ts';
import type { ElanOptions } from '../../core/import/import-elan.ts';
import { createProject, type Settings } from '../../core/project/project.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { readSegments } from '../../core/project/segments.ts';
import { teachingSegments } from '../../core/project/teaching.ts';
import { newFolder } from '../formats/elan-files.ts';

// What this computer remembers of test projects must not land in the user's own folder.
process.env.VOICEKEEP_MODELS ??= modelsHome();
process.env.VOICEKEEP_HOME = newFolder();

/** 8-bit mono at 8 kHz; each `level` is another recording. */
export function wav(level = 0, seconds = 20): Buffer {
  const file = Buffer.alloc(44 + 8000 * seconds, 128 + level);
  file.write('RIFF....WAVEfmt ');
  file.writeUInt32LE(file.length - 8, 4);
  file.write('1000000001000100401f0000401f000001000800', 16, 'hex');
  file.write('data', 36);
  file.writeUInt32LE(file.length - 44, 40);
  return file;
}

export function workspace(settings: Partial<Settings> = {}) {
  const folder = newFolder();
  createProject(join(folder, 'project'), { language: 'Blorp', ...settings });
  const access = new Access(join(folder, 'project'));
  const { project } = access;

  function put(name: string, content: string | Buffer): string {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  async function bring(path: string, options?: ElanOptions) {
    const results = await Array.fromAsync(importPaths(project, [path], options));
    return {
      failures: results.flatMap((result) => ('failure' in result ? result.failure : [])),
      notices: results.flatMap((result) => ('failure' in result ? [] : (result.elan?.notices ?? []))).join('\n'),
    };
  }

  const segments = () =>
    listRecordings(project.vault)
      .flatMap(({ id }) => readSegments(project.vault, id))
      .filter(({ deleted }) => !deleted);

  return {
    folder,
    access,
    project,
    put,
    bring,
    segments,
    texts: () => segments().map(({ text }) => text),
    teaching: () => teachingSegments(project).map(({ text }) => text),
    count: (table: string) => project.vault.db.prepare(`SELECT count(*) FROM ${table}`).pluck().get(),
    [Symbol.dispose]: () => access[Symbol.dispose](),
  };
}
