/** Typing in a 10-hour recording while the app learns, timed in the page: node bench/app.ts. It needs ffmpeg. */
import { join } from 'node:path';
import { modelsHome } from '../core/base-models/home.ts';
import { openProject } from '../core/project/project.ts';
import { startServer, until } from '../test/app/server.ts';
import { openWindow } from '../test/app/window.ts';
import { voicekeep } from './command.ts';
import { largeProject, workingCopy } from './large-project.ts';
import { corpora, work } from './places.ts';
import { openingRecording, typing } from './window-times.ts';

const large = await largeProject(10_000);
const folder = workingCopy(large, join(work, 'large'));
{
  // Only the 10 minutes of real speech teach.
  using project = openProject(folder);
  project.vault.db.exec('UPDATE recordings SET teaches = 0');
}
voicekeep('import', folder, join(corpora, 'mboshi/train-a'));
await using server = await startServer({ project: folder, env: { VOICEKEEP_MODELS: modelsHome() } });
await using app = await openWindow(server.address);
await openingRecording(app, large.long, 1);
await server.call('POST', 'jobs', { kind: 'learn' });
await until(async () => (await server.jobs())[0]?.progress?.step === 'Learning', 300);
const times = (await typing(app, 'mwana a ngá adzaa obia wa okondzi '.repeat(6))).sort((a, b) => a - b);
console.log(
  `A keystroke while learning: median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms, of ${times.length}`,
);
