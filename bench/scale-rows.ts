/** What `scale.ts` times. Each row can run alone, and first does whatever it needs. */
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Server } from '../test/app/server.ts';
import { type AppWindow, openWindow } from '../test/app/window.ts';
import { voicekeep } from './command.ts';
import { type LargeProject, longTitle, speakerOf, writeStories } from './large-project.ts';
import { contactWord, ownWord } from './made-up-text.ts';
import { type Measure, secondsOf, served } from './served.ts';
import { openingRecording, searching, showingLibrary, typing } from './window-times.ts';

export const passphrase = 'a passphrase for the benchmark';

function command(...args: string[]): Measure {
  const { seconds, gigabytes } = voicekeep(...args);
  return { seconds: [seconds], gigabytes };
}

/** One project, as the rows change it. */
export class Trial {
  readonly built: LargeProject;
  readonly project: string;
  readonly #done = new Map<string, Measure>();

  constructor(built: LargeProject, project: string) {
    [this.built, this.project] = [built, project];
  }

  beside = (name: string) => join(dirname(this.project), name);

  disk(name: string): string {
    mkdirSync(this.beside(name), { recursive: true });
    return this.beside(name);
  }

  /** For a command that other rows depend on. */
  once(...args: string[]): Measure {
    const key = args.join(' ');
    if (!this.#done.has(key)) this.#done.set(key, command(...args));
    return this.#done.get(key)!;
  }

  /** What it writes is removed, to spare the disk. */
  saving(name: string, ...args: string[]): Measure {
    const measure = command(name, this.project, ...args, '--out', this.beside('out'));
    rmSync(this.beside('out'), { recursive: true });
    return measure;
  }
}

type Row = (trial: Trial) => Measure | Promise<Measure>;

const request =
  (method: string, path: string, body?: object): Row =>
  ({ project }) =>
    served(project, async (server) => [await secondsOf(() => server.call(method, path, body))]);

const inWindow =
  (use: (app: AppWindow, trial: Trial) => Promise<number[]>): Row =>
  (trial) =>
    served(trial.project, async (server) => {
      await using app = await openWindow(server.address);
      return (await use(app, trial)).map((milliseconds) => milliseconds / 1000);
    });

const after =
  (needed: Row, row: Row): Row =>
  async (trial) => {
    await needed(trial);
    return row(trial);
  };

const consent: Row = (trial) => trial.once('consent', trial.project, '--all', '--give', 'archive');
const mayTeach: Row = (trial) =>
  trial.once('consent', trial.project, '--recording', 'Story 2', 'Story 4', '--give', 'teaching');
const backup: Row = (trial) => trial.once('backup', trial.project, trial.disk('backup'));
const exchange: Row = (trial) => trial.once('exchange', trial.project, trial.disk('stick'));
const circle: Row = (trial) => trial.once('circle', 'create', trial.project, 'Elders', '--as', 'Kay');
const restrict = after(circle, (trial) => trial.once('restrict', trial.project, longTitle, '--circle', 'Elders'));

const queries = [
  ...[0, 40, 3000, 50_000].map(ownWord).flatMap((query) => [true, false].map((wholeWords) => ({ query, wholeWords }))),
  ...['a', 'zzz', contactWord(9000), `${ownWord(1)} ${ownWord(70)}`].map((query) => ({ query, wholeWords: false })),
  { query: 'a', wholeWords: true },
];
const matching = { diacritics: true, matchCase: false, wholeWords: true, translations: false, except: [] };
/** It is in about a third of the segments. */
const replacement = { ...matching, query: ownWord(0), replacement: 'zo' };

async function saveEdits(server: Server, long: string): Promise<number[]> {
  const { segments } = await server.call('GET', `recordings/${long}/segments?since=0`);
  const times = [];
  for (const { id, text } of segments.slice(-9)) {
    const edit = { id: randomUUID(), changes: [{ id, text: `${text} ${ownWord(5)}` }] };
    times.push(await secondsOf(() => server.call('POST', `recordings/${long}/edits`, edit)));
  }
  return times;
}

export const rows: Record<string, [what: string, measure: Row]> = {
  start: ['Start a command', () => command('--help')],
  list: ['`list`', ({ project }) => command('list', project)],
  open: ['Start the backend', ({ project }) => served(project, async (_, starting) => [starting])],
  library: ['Show the library, from loading the window', inWindow((app) => showingLibrary(app, 3))],
  search: ['Show a search', inWindow((app) => searching(app, queries))],
  long: [
    'Open the long recording, from loading the window',
    inWindow((app, { built }) => openingRecording(app, built.long, 3)),
  ],
  keystroke: [
    'Draw a keystroke in it',
    inWindow(async (app, { built }) => {
      await openingRecording(app, built.long, 1);
      await app.page.waitForTimeout(2000);
      return typing(app, 'mika suwa taki bomo lusa kami wabu tomi ');
    }),
  ],
  edit: ['Save an edit in it', ({ project, built }) => served(project, (server) => saveEdits(server, built.long))],
  completion: ['Gather the words for completion', request('GET', 'vocabulary')],
  readiness: ['Tell whether to learn', request('GET', 'learning')],
  survey: ['Survey the spelling', request('GET', 'spelling/survey')],
  dictionary: ['List the dictionary', request('GET', 'dictionary')],
  'look-up': ['Look a common word up', request('POST', 'dictionary/look-up', { words: [ownWord(3)], drafts: false })],
  meaning: [
    'Give a word a meaning',
    request('PUT', 'dictionary/meanings', { word: ownWord(9), language: 'fr', text: 'eau' }),
  ],
  preview: ['Preview a replacement in a third of the segments', request('POST', 'replace/preview', replacement)],
  replace: ['Make it', request('POST', 'replace', replacement)],
  import: [
    '`import` 100 more recordings, with ELAN files',
    (trial) => command('import', trial.project, writeStories(trial.beside('more'), trial.built.count, 100)),
  ],
  'import-again': [
    '`import` all of it again, unchanged',
    ({ project, built }) => command('import', project, built.files),
  ],
  convert: [
    '`convert` the long ELAN file',
    ({ built }) => command('convert', join(built.files, `${longTitle}.eaf`), '--format', 'srt'),
  ],
  consent: ['`consent` for every recording', consent],
  lesson: ['A read-along of one story', after(mayTeach, (trial) => trial.saving('lesson', 'Story 2'))],
  'save-dictionary': ['Save the dictionary of two stories', after(mayTeach, (trial) => trial.saving('dictionary'))],
  export: ['`export` everything as CSV', (trial) => trial.saving('export', '--format', 'csv')],
  deposit: [
    '`deposit` everything',
    after(consent, (trial) => trial.saving('deposit', '--collection', 'AB1', '--to', 'An archive')),
  ],
  backup: ['The first `backup`', backup],
  'backup-again': ['The next', after(backup, (trial) => command('backup', trial.project, trial.disk('backup')))],
  check: [
    '`check` the backup',
    after(backup, (trial) => command('check', join(trial.disk('backup'), ...readdirSync(trial.disk('backup'))))),
  ],
  exchange: ['The first `exchange`', exchange],
  'exchange-again': ['The next', after(exchange, (trial) => command('exchange', trial.project, trial.disk('stick')))],
  restrict: ['`restrict` the long recording', restrict],
  unlock: ['Unlock its circle', after(restrict, request('POST', 'unlock', { name: 'Kay', passphrase }))],
  hold: [
    '`hold` on the speaker of a hundredth of the stories',
    after(circle, ({ project }) => command('hold', project, speakerOf(7), '--circle', 'Elders')),
  ],
};
