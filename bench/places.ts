import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const corpora = resolve(process.env.CORPORA ?? join(import.meta.dirname, '../../shared/corpora'));
/** Projects, models and transcripts that the benchmarks make. Git ignores it. */
export const work = resolve(process.env.BENCH_WORK ?? join(import.meta.dirname, 'work'));
/** One with peers/requirements.txt installed. */
export const python = process.env.PYTHON ?? 'python3';

mkdirSync(work, { recursive: true });
