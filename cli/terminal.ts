/** Results go to standard output; progress, notices and failures to standard error. */
import { explain } from '../core/problem.ts';
import { type Progress, TimeLeft, type Watch } from '../native-models/progress.ts';

const { stderr, stdout } = process;
let showingProgress = false;
let current: { task: string; since: number; shown: number } | undefined;
const timeLeft = new TimeLeft();

// A reader that has seen enough, such as `head`, must not stop an import half way.
stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || fail(explain(error, 'standard output')));
stderr.on('error', () => {});

/** File names and tier names come from users' files, and must not steer the terminal. */
function plain(line: string): string {
  return line.replace(/[^\P{Cc}\t]/gu, ' ');
}

export function clearProgress(): void {
  if (showingProgress) stderr.write('\r\x1b[K');
  showingProgress = false;
}

export function say(line: string): void {
  clearProgress();
  stdout.write(`${plain(line)}\n`);
}

function notice(line: string): void {
  clearProgress();
  stderr.write(`${plain(line)}\n`);
}

/** A result of many lines, as it is. */
export function print(text: string | Uint8Array): void {
  clearProgress();
  stdout.write(text);
}

export function fail(line: string): void {
  notice(`voicekeep: ${line}`);
  process.exitCode = 1;
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function showProgress({ task, done, total }: Progress): void {
  const now = performance.now();
  if (current?.task !== task) current = { task, since: now, shown: 0 };
  const left = timeLeft.after({ task, done, total });
  // A terminal's line is rewritten; a log gets a new one now and then, and none for a quick task.
  const wait = stderr.isTTY ? 250 : current.shown ? 15_000 : 3000;
  if (now - (current.shown || current.since) < wait || left === undefined) return;
  current.shown = now;
  const line = plain(`${task}: ${Math.min(100, Math.floor((100 * done) / total))}%, about ${duration(left)} left`);
  showingProgress = stderr.isTTY;
  stderr.write(stderr.isTTY ? `\r\x1b[K${line.slice(1 - (stderr.columns || 80))}` : `${line}\n`);
}

export const watch: Watch = { onProgress: showProgress, onNotice: notice };
