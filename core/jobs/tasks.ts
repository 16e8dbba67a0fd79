/** All the slow work. Each task runs in a worker process, loads only what it needs, and can be run again after a kill. */
import type { Watch } from '../../native-models/progress.ts';
import type { Access } from '../circles/access.ts';
import type { TierOverride } from '../formats/elan/choose-tiers.ts';
import type { ExportOptions } from '../project/export.ts';
import type { Project } from '../project/project.ts';
import type { Replacement } from '../search/replace.ts';
import { aloneTasks } from './alone-tasks.ts';
import { learningTasks } from './learning-tasks.ts';
import { sharingTasks } from './sharing-tasks.ts';

export interface TaskContext extends Watch {
  access: Access;
  /** As the task's own vault sees it. */
  project: Project;
  /** Tells the windows that this recording has something new to show. */
  onChanged(recordingId: string): void;
}

type Files = { paths: string[]; overrides?: Record<string, TierOverride> };

const workplaces = (access: Access) => access.all.filter((place) => access.may(place, 'worker'));

/** A change that outgrows the cache is written early, and from then on the window cannot even read. It is in KiB. */
function withRoomToChange(places: Project[]): Project[] {
  for (const { vault } of places) vault.db.pragma('cache_size = -300000');
  return places;
}

export const tasks = {
  ...aloneTasks,
  ...learningTasks,
  ...sharingTasks,

  async models({ from, deep }: { from?: string; deep?: boolean }, context: TaskContext) {
    const { getModel } = await import('../base-models/get.ts');
    const { deepModelOf, modelsOf } = await import('../app/needed-models.ts');
    const failures: unknown[] = [];
    const { settings } = context.project;
    // A stick may hold only one of them.
    for (const { name, need, atHand } of deep ? [deepModelOf(settings)] : Object.values(modelsOf(settings))) {
      if (!atHand) await getModel(name, need, context, from).catch((error) => failures.push(error));
    }
    if (failures.length) throw failures[0];
    return {};
  },

  async preview({ paths }: { paths: string[] }, { project }: TaskContext) {
    const { filesFor } = await import('../import/uploads.ts');
    return (await import('../import/preview.ts')).previewImport(paths, filesFor(project.vault));
  },

  async import({ paths, ...options }: Files & { author: string }, context: TaskContext) {
    const { importPaths } = await import('../import/import.ts');
    const [recordings, failures, notices] = [new Set<string>(), [] as string[], [] as string[]];
    const onNotice = (line: string) => notices.push(line);
    let restricted = 0;
    for await (const result of importPaths(context.project, paths, { ...options, ...context, onNotice })) {
      if ('failure' in result) {
        if (result.isRestricted) restricted++;
        else failures.push(result.failure);
        continue;
      }
      for (const notice of result.elan?.notices ?? []) notices.push(`${result.recording.title}: ${notice}`);
      recordings.add(result.recording.id);
      context.onChanged(result.recording.id);
    }
    return { recordings: [...recordings], failures, notices, restricted };
  },

  async take({ id }: { id: string; recovered: boolean }, { project }: TaskContext) {
    const recording = (await import('../recording/takes.ts')).finishTake(project, id);
    return { recordings: recording ? [recording] : [] };
  },

  /** Makes listening copies ahead of need, while they fit. */
  async prepare({ recordings }: { recordings: string[] }, { project: { vault }, onChanged }: TaskContext) {
    const { listRecordings } = await import('../project/recordings.ts');
    const { copyBytes, prepareSound } = await import('../listening/prepare.ts');
    const { isPrepared, roomLeft } = await import('../listening/sound-cache.ts');
    const wanted = new Set(recordings);
    let room = roomLeft(vault);
    for (const recording of listRecordings(vault).reverse()) {
      if (!wanted.has(recording.id) || isPrepared(vault, recording) || copyBytes(recording) > room) continue;
      await prepareSound(vault, recording);
      room -= copyBytes(recording);
      onChanged(recording.id);
    }
    return {};
  },

  /** Readies a recording that someone has opened. */
  async visit({ id, timed }: { id: string; timed: boolean }, { project, onChanged }: TaskContext) {
    const { isPrepared, makeRoom } = await import('../listening/sound-cache.ts');
    const recording = (await import('../project/recordings.ts')).getRecording(project.vault, id);
    if (!isPrepared(project.vault, recording)) {
      const { copyBytes, prepareSound } = await import('../listening/prepare.ts');
      makeRoom(project.vault, copyBytes(recording));
      await prepareSound(project.vault, recording);
      onChanged(id);
    }
    if (timed) await (await import('../transcription/time-words.ts')).timeWords(project, id, () => onChanged(id));
    return {};
  },

  async voices({ id }: { id: string }, { project }: TaskContext) {
    return (await import('../voices/describe.ts')).describeVoices(project, id);
  },

  async addText({ name, content }: { name: string; content: string }, { project }: TaskContext) {
    const sentences = (await import('../texts/read.ts')).readWriting(project, name, Buffer.from(content, 'base64'));
    return { words: (await import('../texts/texts.ts')).addText(project.vault, name, sentences) };
  },

  async vocabulary(_: object, { access }: TaskContext) {
    return (await import('../search/vocabulary.ts')).vocabulary(access.all);
  },

  async previewReplace(wanted: Replacement, { access }: TaskContext) {
    return (await import('../search/replace.ts')).previewReplacement(workplaces(access), wanted, 200);
  },

  async replace({ author, ...wanted }: Replacement & { author: string }, { access }: TaskContext) {
    return (await import('../search/replace.ts')).replace(withRoomToChange(workplaces(access)), wanted, author);
  },

  async undoReplace({ batch, author }: { batch: string; author: string }, { access }: TaskContext) {
    const { undoBatch } = await import('../editing/undo.ts');
    for (const place of withRoomToChange(workplaces(access))) undoBatch(place, batch, author);
    return {};
  },

  /** In the contact language `language`, or else in the community's. */
  async draft(task: { recordings: { id: string; search: boolean }[]; language?: string }, context: TaskContext) {
    return (await import('../transcription/draft-recordings.ts')).draftRecordings(task, context);
  },

  async export(options: ExportOptions, { access }: TaskContext) {
    const { describeLeftOut } = await import('../guardianship/gate.ts');
    const results = await Array.fromAsync((await import('../project/export.ts')).exportProject(access, options));
    return {
      failures: results.flatMap((result) => ('failure' in result && result.failure) || []),
      notices: results.flatMap((result) =>
        'leftOut' in result ? describeLeftOut(result.leftOut) : ('notice' in result && result.notice) || [],
      ),
    };
  },

  async previewHold({ speaker }: { speaker: string }, { project }: TaskContext) {
    const { voice, mentions } = (await import('../guardianship/holds.ts')).touchedByHold(project.vault, speaker);
    return { voice: voice.length, mentions: mentions.length };
  },

  async backup({ folder }: { folder: string }, { access, onProgress }: TaskContext) {
    return (await import('../backup/backup.ts')).backUp(access, folder, { onProgress });
  },

  async check({ mendFrom }: { mendFrom?: string }, { access }: TaskContext) {
    if (mendFrom) (await import('../backup/restore.ts')).mend(access, mendFrom);
    return (await import('../backup/check.ts')).checkProject(access);
  },

  async restore({ backup, place }: { backup: string; place: string }) {
    const { newProjectFolder } = await import('../app/places.ts');
    return (await import('../backup/restore.ts')).restore(backup, (language) => newProjectFolder(place, language));
  },
};

export type Kind = keyof typeof tasks;
export type Task<K extends Kind = Kind> = { [Own in Kind]: { kind: Own } & Parameters<(typeof tasks)[Own]>[0] }[K];
export type Result<K extends Kind> = Awaited<ReturnType<(typeof tasks)[K]>>;
