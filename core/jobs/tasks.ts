/** All the slow work. Each task runs in a worker process, loads only what it needs, and can be run again after a kill. */
import type { Watch } from '../../native-models/progress.ts';
import type { TierOverride } from '../formats/elan/choose-tiers.ts';
import type { Format } from '../formats/format-names.ts';
import type { Project } from '../project/project.ts';
import type { Replacement } from '../search/replace.ts';

export interface TaskContext extends Watch {
  project: Project;
  /** Tells the windows that this recording has something new to show. */
  onChanged(recordingId: string): void;
}

type Files = { paths: string[]; overrides?: Record<string, TierOverride> };

export const tasks = {
  async models({ from }: { from?: string }, context: TaskContext) {
    const { getModel } = await import('../base-models/get.ts');
    const { modelsOf } = await import('../app/needed-models.ts');
    const failures: unknown[] = [];
    // A stick may hold only one of them.
    for (const { name, need, atHand } of Object.values(modelsOf(context.project.settings))) {
      if (!atHand) await getModel(name, need, context, from).catch((error) => failures.push(error));
    }
    if (failures.length) throw failures[0];
    return {};
  },

  async preview({ paths }: { paths: string[] }) {
    return (await import('../import/preview.ts')).previewImport(paths);
  },

  async import({ paths, ...options }: Files & { author: string }, context: TaskContext) {
    const { importPaths } = await import('../import/import.ts');
    const [recordings, failures, notices] = [new Set<string>(), [] as string[], [] as string[]];
    const onNotice = (line: string) => notices.push(line);
    for await (const result of importPaths(context.project, paths, { ...options, ...context, onNotice })) {
      if ('failure' in result) {
        failures.push(result.failure);
        continue;
      }
      for (const notice of result.elan?.notices ?? []) notices.push(`${result.recording.title}: ${notice}`);
      recordings.add(result.recording.id);
      context.onChanged(result.recording.id);
    }
    return { recordings: [...recordings], failures, notices };
  },

  async take({ id }: { id: string; recovered: boolean }, { project }: TaskContext) {
    const recording = (await import('../recording/takes.ts')).finishTake(project.vault, id);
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

  async vocabulary(_: object, { project }: TaskContext) {
    return (await import('../search/vocabulary.ts')).vocabulary(project);
  },

  async previewReplace(wanted: Replacement, { project }: TaskContext) {
    return (await import('../search/replace.ts')).previewReplacement(project, wanted, 200);
  },

  async replace({ author, ...wanted }: Replacement & { author: string }, { project }: TaskContext) {
    return (await import('../search/replace.ts')).replace(project, wanted, author);
  },

  async undoReplace({ batch, author }: { batch: string; author: string }, { project }: TaskContext) {
    (await import('../editing/undo.ts')).undoBatch(project, batch, author);
    return {};
  },

  async learn(_: object, { project, ...watch }: TaskContext) {
    const notices: string[] = [];
    const onNotice = (line: string) => notices.push(line);
    const { model, isNew } = await (await import('../learning/learn.ts')).learn(project, { ...watch, onNotice });
    return { isNew, worse: model.comparison?.worse ?? false, notices };
  },

  /** In the contact language `language`, or else in the community's. */
  async draft(task: { recordings: { id: string; search: boolean }[]; language?: string }, context: TaskContext) {
    return (await import('../transcription/draft-recordings.ts')).draftRecordings(task, context);
  },

  async export(options: { only?: string[]; format: Format; folder: string }, { project }: TaskContext) {
    const written = [...(await import('../project/export.ts')).exportProject(project, options)];
    return { failures: written.flatMap(({ failure }) => failure ?? []) };
  },

  async erase({ id }: { id: string }, { project }: TaskContext) {
    (await import('../library/bin.ts')).erase(project.vault, id);
    return {};
  },
};

export type Kind = keyof typeof tasks;
export type Task<K extends Kind = Kind> = { [Own in Kind]: { kind: Own } & Parameters<(typeof tasks)[Own]>[0] }[K];
export type Result<K extends Kind> = Awaited<ReturnType<(typeof tasks)[K]>>;
