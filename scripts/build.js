// Compiles the sources into dist/, which is what the package holds.
import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
execSync('tsc --noCheck', { stdio: ['ignore', process.stderr, process.stderr] });
