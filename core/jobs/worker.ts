/** The worker process. It is sent one task, reports on it, and is then killed. */
import { flushCompileCache } from 'node:module';
import { constants, setPriority } from 'node:os';
import { Access } from '../circles/access.ts';
import { settle } from '../circles/settle.ts';
import { failureOf } from '../problem.ts';
import { lockForWork } from '../project/locks.ts';
import type { Project } from '../project/project.ts';
import { aloneTasks } from './alone-tasks.ts';
import type { Order, Report } from './run-task.ts';
import { type TaskContext, tasks } from './tasks.ts';

interface ElectronPort {
  postMessage(message: unknown): void;
  once(event: 'message', listener: (event: { data: Order }) => void): void;
}

const { parentPort } = process as { parentPort?: ElectronPort };
// Through JSON in both shells: Electron's structured clone throws on what JSON drops.
const send = (report: Report) =>
  parentPort ? parentPort.postMessage(JSON.parse(JSON.stringify(report))) : process.send!(report);

/** It is then killed, and a process that is killed never saves the code that it compiled. */
function end(report: Report): void {
  flushCompileCache();
  send(report);
}

async function run({ folder, task, circle, pass }: Order): Promise<void> {
  // Only the task that the user started for the purpose may download.
  if (task.kind !== 'models') process.env.VOICEKEEP_OFFLINE = '1';
  let reported = 0;
  try {
    const alone = task.kind in aloneTasks;
    using _ = folder === undefined ? undefined : lockForWork(folder, { alone, waitMs: alone ? 3000 : 600_000 });
    using access = folder === undefined ? undefined : new Access(folder, pass);
    // The window's edits come first, and a long import or replacement may hold the database for a while.
    for (const { vault } of access?.all ?? []) vault.db.pragma('busy_timeout = 120000');
    if (alone) settle(access!);
    const context: TaskContext = {
      access: access!,
      project: access?.place(circle) as Project,
      onChanged: (changed) => send({ changed }),
      onProgress(progress) {
        if (performance.now() - reported < 250) return;
        reported = performance.now();
        send({ progress });
      },
    };
    const result = await tasks[task.kind](task as never, context);
    setImmediate(end, { result }); // once the project is closed
  } catch (error) {
    end({ failure: failureOf(error) });
  }
}

// Typing and recording must not wait for the engine. Threads inherit this, so it comes before any starts.
setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
if (parentPort) parentPort.once('message', ({ data }) => run(data));
else {
  process.once('message', run);
  // The app has gone. An ordinary exit can hang or abort while the engine's threads run.
  for (const event of ['disconnect', 'error']) process.on(event, () => process.kill(process.pid, 'SIGKILL'));
}
