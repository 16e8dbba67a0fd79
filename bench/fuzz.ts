/**
 * Gives damaged files to each parser, under a cap on time and memory, and saves those that it fails on.
 *
 *     node bench/fuzz.ts [--seconds 60] [--seed 0] [--out FOLDER] [PARSER...]
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { damagedSample, tryDamaged } from '../test/faults/fuzz-case.ts';
import { parsers } from '../test/faults/parsers.ts';
import { newFolder } from '../test/formats/elan-files.ts';

/** For one file. Time is the processor's, so a busy machine finds the same faults. */
const [mostSeconds, mostMegabytes] = [3, 500];

const spent = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const megabytes = () => process.memoryUsage.rss() / 1e6;

type Outcome = 'read' | 'refused' | { fault: string; isStuck?: boolean };

/** The worker's next message, unless it passes a cap first. */
function outcomeOf(worker: Worker, seconds = mostSeconds): Promise<Outcome> {
  const { promise, resolve } = Promise.withResolvers<Outcome>();
  const [began, size] = [spent(), megabytes()];
  const stuck = (fault: string) => resolve({ fault, isStuck: true });
  const watch = setInterval(() => {
    if (spent() - began > seconds) stuck(`over ${seconds} s`);
    if (megabytes() - size > mostMegabytes) stuck(`over ${mostMegabytes} MB`);
  }, 20);
  worker
    .removeAllListeners('error')
    .once('message', resolve)
    .once('error', (error) => stuck(`${error}`));
  return promise.finally(() => clearInterval(watch));
}

async function fuzz(kind: string, first: number, seconds: number, out: string): Promise<void> {
  const [parser, counts, faults] = [await parsers[kind]!(), { read: 0, refused: 0, faults: 0 }, new Set<string>()];
  let worker: Worker | undefined;
  for (let seed = first, end = spent() + seconds; spent() < end; seed++) {
    if (!worker) {
      worker = new Worker(import.meta.filename, { workerData: kind });
      const ready = await outcomeOf(worker, 60);
      if (typeof ready !== 'string') throw new Error(ready.fault);
    }
    worker.postMessage(seed);
    const outcome = await outcomeOf(worker);
    counts[typeof outcome === 'string' ? outcome : 'faults']++;
    if (typeof outcome === 'string') continue;
    if (outcome.isStuck) {
      await worker.terminate();
      worker = undefined;
    }
    const sort = outcome.isStuck ? `${seed}` : outcome.fault.replace(/\d+/g, '').slice(0, 30);
    if (faults.has(sort)) continue;
    faults.add(sort);
    const { name, bytes } = damagedSample(parser, seed);
    const path = join(out, `${kind}-${seed}-${name.replaceAll('/', '-')}`);
    mkdirSync(out, { recursive: true });
    writeFileSync(path, bytes);
    console.log(`${path}: ${outcome.fault}`);
    process.exitCode = 1;
  }
  await worker?.terminate();
  console.log(`${kind}: ${counts.read} read, ${counts.refused} refused, ${counts.faults} faults`);
}

if (isMainThread) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seconds: { type: 'string', default: '60' },
      seed: { type: 'string', default: '0' },
      out: { type: 'string', default: join(tmpdir(), 'voicekeep-fuzz') },
    },
  });
  // A worker that is stopped cannot clear up after itself.
  process.env.TMPDIR = newFolder();
  for (const kind of positionals.length ? positionals : Object.keys(parsers))
    await fuzz(kind, Number(values.seed), Number(values.seconds), values.out);
} else {
  const [parser, port] = [await parsers[workerData]!(), parentPort!];
  port.on('message', async (seed) => {
    const asFault = (error: Error) => ({ fault: `${error.stack}`.split('\n', 3).join(' ').slice(0, 400) });
    port.postMessage(await tryDamaged(parser, seed).then((wasRead) => (wasRead ? 'read' : 'refused'), asFault));
  });
  port.postMessage('read');
}
