/** The app's backend, with its memory watched. It reads /proc, so it needs Linux. */
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { appHome } from '../core/base-models/home.ts';
import { type Server, startServer } from '../test/app/server.ts';

export interface Measure {
  /** One for each run. */
  seconds: number[];
  gigabytes: number;
}

/** Of a process and its children. */
function peakBytes(pid: number | string): number {
  try {
    const own = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return children.reduce((sum, child) => sum + peakBytes(child), own);
  } catch {
    return 0; // It has just ended.
  }
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** Starts a backend for `use`, which gives its own times. The memory is the backend's and its workers' together. */
export async function served(
  project: string,
  use: (server: Server, starting: number) => Promise<number[]>,
): Promise<Measure> {
  const began = performance.now();
  await using server = await startServer({ project, home: dirname(appHome()) });
  await server.call('GET', 'state');
  let bytes = 0;
  const look = () => (bytes = Math.max(bytes, peakBytes(server.pid)));
  using _ = setInterval(look, 20);
  const seconds = await use(server, (performance.now() - began) / 1000);
  return { seconds, gigabytes: look() / 1e9 };
}
