/**
 * Memory and time in learning from 20 hours: node bench/large-learning.ts [HOURS]
 * Each segment of the hour of Mboshi is there that many times, so its features are at hand, and one pass is made
 * with a head of one block.
 */
import { randomUUID } from 'node:crypto';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { learn } from '../core/learning/learn.ts';
import { openProject } from '../core/project/project.ts';
import { listRecordings } from '../core/project/recordings.ts';
import { appendRevisions, readSegments } from '../core/project/segments.ts';
import { work } from './places.ts';
import { mboshiHour } from './projects.ts';

const folder = join(work, 'mboshi-repeated');
rmSync(folder, { recursive: true, force: true });
cpSync(mboshiHour(), folder, { recursive: true });
using project = openProject(folder);
for (const { id } of listRecordings(project.vault)) {
  const copies = Array(Number(process.argv[2] ?? 20) - 1).fill(readSegments(project.vault, id));
  const segments = copies.flat().map((segment) => ({ ...segment, id: randomUUID() }));
  project.vault.db.transaction(() => appendRevisions(project, id, segments, 'Benchmark'))();
}

const began = performance.now();
const note = (what: string) =>
  console.log(
    `${((performance.now() - began) / 1000).toFixed(0)} s, ${((process.resourceUsage().maxRSS * 1024) / 1e9).toFixed(2)} GB: ${what}`,
  );
const tasks = new Set<string>();
const { model } = await learn(project, {
  fresh: true,
  recipe: { epochs: 1, head: { width: 256, hidden: 512, blocks: 1, kernel: 13 } },
  onProgress: ({ task }) => tasks.size < tasks.add(task).size && note(task),
});
note(`learned ${(model.learnedSeconds / 3600).toFixed(1)} hours`);
