/** The real `voicekeep serve`, with a home of its own. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import type { Job } from '../../core/jobs/queue.ts';
import { newFolder } from '../formats/elan-files.ts';

export interface ServerOptions {
  project?: string;
  /** A temporary one, if not given. */
  home?: string;
  env?: Record<string, string>;
}

/** Waits for something to become truthy, and gives it. */
export async function until<T>(look: () => T | Promise<T>, seconds = 60): Promise<NonNullable<T>> {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await setTimeout(50)) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(`still waiting for ${look}`);
}

export async function startServer({ project, home: given, env }: ServerOptions = {}) {
  const home = given ?? newFolder();
  const command = join(import.meta.dirname, '../../cli/voicekeep.js');
  const child = spawn(process.execPath, [command, 'serve', ...(project ? [project] : [])], {
    env: {
      PATH: process.env.PATH,
      HOME: home,
      VOICEKEEP_HOME: join(home, 'data'),
      VOICEKEEP_OFFLINE: '1',
      USER: 'worker',
      ORT_INTRA_OP_NUM_THREADS: process.env.ORT_INTRA_OP_NUM_THREADS,
      ...env,
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const failed = exited.then(() => assert.fail('the server did not start'));
  const [address]: string[] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
  const request = (method: string, path: string, body?: object) =>
    fetch(`${address}api/${path}`, {
      method,
      // A test that computes for seconds on end would not see that the server had closed an idle connection.
      headers: {
        Connection: 'close',
        ...(!(body instanceof Uint8Array) && body && { 'Content-Type': 'application/json' }),
      },
      body: body instanceof Uint8Array ? body : JSON.stringify(body),
    });
  async function call(method: string, path: string, body?: object) {
    const response = await request(method, path, body);
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  }
  const jobs = (): Promise<Job[]> => call('GET', 'jobs');
  const stop = async (signal: NodeJS.Signals) => void (child.kill(signal) && (await exited));
  return {
    address: address!,
    home,
    pid: child.pid!,
    request,
    call,
    jobs,
    /** Waits until no job is left to run, none having failed. */
    async settled(seconds = 120) {
      await until(async () => (await jobs()).every(({ state }) => state === 'done' || state === 'failed'), seconds);
      assert.deepEqual(
        (await jobs()).flatMap(({ failure }) => failure ?? []),
        [],
      );
    },
    kill: () => stop('SIGKILL'),
    [Symbol.asyncDispose]: () => stop('SIGTERM'),
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
