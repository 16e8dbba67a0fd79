/** What a circle costs, beside the same work in the open: node bench/circles.ts [waiting] [learning]. It needs ffmpeg. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { modelsHome } from '../core/base-models/home.ts';
import { Random } from '../native-models/training/random.ts';
import { startServer } from '../test/app/server.ts';
import { openWindow } from '../test/app/window.ts';
import { audioIn, longRecording, newProject, voicekeep } from './command.ts';
import { corpora, work } from './places.ts';

const passphrase = 'a passphrase for the benchmark';
Object.assign(process.env, {
  VOICEKEEP_PASSPHRASE: passphrase,
  VOICEKEEP_MODELS: modelsHome(),
  VOICEKEEP_HOME: join(work, 'home'),
});
const wanted = (part: string) => process.argv.length === 2 || process.argv.includes(part);

function withCircle(name: string, paths: string[]): string {
  const project = join(work, name);
  rmSync(project, { recursive: true, force: true });
  voicekeep('init', project, '--language', name);
  voicekeep('circle', 'create', project, 'Elders', '--as', 'Kay');
  voicekeep('import', project, ...paths, '--circle', 'Elders');
  return project;
}

const serve = (project: string) => startServer({ project, env: { VOICEKEEP_MODELS: modelsHome() } });
async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}
function report(name: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(`${name}: median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms, of ${times.length}`);
}

if (wanted('waiting')) {
  const project = withCircle('circle-large', [
    longRecording(3),
    ...['a', 'b', 'c'].map((part) => join(corpora, `mboshi/train-${part}`)),
  ]);
  await using server = await serve(project);
  const unlocks = [];
  for (let i = 0; i < 5; i++)
    unlocks.push(await timed(() => server.call('POST', 'unlock', { name: 'Kay', passphrase })));
  report('Unlocking', unlocks);
  const { id, circle } = (await server.call('GET', 'recordings')).find(
    ({ title }: { title: string }) => title === 'three-hours',
  );
  await server.call('POST', `recordings/${id}/visit`, { timed: false });
  {
    await using app = await openWindow(server.address);
    await app.page.getByRole('heading').first().click();
    const [random, starts] = [new Random(1), [] as number[]];
    for (let i = 0; i < 40; i++) {
      // A new element each time, so that nothing is buffered.
      const start = `new Promise((done) => {
        const [audio, began] = [new Audio('api/recordings/${id}/sound?${i}'), performance.now()];
        audio.currentTime = ${random.between(0, 10_790)};
        audio.onplaying = () => (done(performance.now() - began), audio.removeAttribute('src'), audio.load());
        audio.play();
      })`;
      starts.push(await app.page.evaluate<number>(start));
    }
    report('Restricted audio starts, anywhere in 3 hours', starts);
  }
  report('Releasing those 3 hours', [await timed(() => server.call('POST', `recordings/${id}/release`))]);
  report('Restricting them', [
    await timed(() => server.call('POST', `recordings/${id}/restrict`, { circle: circle.id })),
  ]);
  report('A new key for 7 hours', [await timed(() => server.call('POST', `circles/${circle.id}/key`, {}))]);
  const stick = join(work, 'stick');
  rmSync(stick, { recursive: true, force: true });
  for (const name of ['The first backup', 'The next'])
    report(name, [1000 * voicekeep('backup', project, stick).seconds]);
}

if (wanted('learning')) {
  const projects = {
    open: newProject('circle-none', ['mboshi/train-a']),
    circle: withCircle('circle-small', [join(corpora, 'mboshi/train-a')]),
  };
  const flags = { open: [], circle: ['--circle', 'Elders'] };
  const places = ['open', 'circle'] as const;
  for (const place of places) {
    const { seconds, stdout } = voicekeep('learn', projects[place], ...flags[place]);
    console.log(`Learning 10 minutes, ${place}: ${seconds.toFixed(1)} s. ${stdout.trim()}`);
  }
  for (const place of [...places, ...places]) {
    const { seconds } = voicekeep(
      'transcribe',
      ...audioIn('mboshi/dev'),
      '--project',
      projects[place],
      ...flags[place],
    );
    console.log(`Transcribing 15 minutes by command, ${place}: ${seconds.toFixed(1)} s`);
  }
  for (const place of places) {
    voicekeep('import', projects[place], longRecording(3), ...flags[place]);
    await using server = await serve(projects[place]);
    if (place === 'circle') await server.call('POST', 'unlock', { name: 'Kay', passphrase });
    await server.call('PATCH', 'preferences', { idleMinutes: 240 });
    await server.call('POST', 'activity');
    const [{ id }] = await server.call('GET', 'recordings');
    const task = { kind: 'draft', recordings: [{ id, search: true }] };
    const ms = await timed(() => server.call('POST', 'jobs', task).then(() => server.settled(1800)));
    console.log(`Drafting a 3-hour MP3 in the app, ${place}: ${(ms / 1000).toFixed(0)} s`);
  }
}
