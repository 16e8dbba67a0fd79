import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getMimeType } from 'hono/utils/mime';
import { Refusal } from '../problem.ts';

const folder = fileURLToPath(new URL('.', import.meta.resolve('#window/index.html')));

/** One of the files that the renderer was built into. */
export async function windowFile(path: string): Promise<Response> {
  const name = path === '/' ? 'index.html' : /^\/(assets\/\w[\w.-]*)$/.exec(path)?.[1];
  if (!name) throw new Refusal('gone', `${path}: there is no such page`);
  return new Response(await readFile(join(folder, name)), { headers: { 'Content-Type': getMimeType(name)! } });
}
