/** The tasks that make lessons and deposits, and that work from a written text. */
import type { DepositRequest } from '../deposit/archive.ts';
import type { DictionaryRequest } from '../dictionary/export.ts';
import type { ExportRequest, LeftOut } from '../guardianship/gate.ts';
import type { LessonRequest } from '../lessons/make.ts';
import type { TaskContext } from './tasks.ts';

type Attached = { name: string; content: string };
const bytesOf = ({ content }: Attached) => Buffer.from(content, 'base64');

async function saved({ folder, leftOut }: { folder?: string; leftOut: LeftOut[] }) {
  const lines = leftOut.map((await import('../guardianship/gate.ts')).describeLeftOut);
  return folder ? { notices: lines, failures: [] } : { notices: [], failures: ['Nothing could be saved.', ...lines] };
}

export const sharingTasks = {
  async lesson(request: LessonRequest, { access, onProgress }: TaskContext) {
    await (await import('../lessons/make.ts')).makeLesson(access, request, { onProgress });
    return {};
  },

  dictionary: async (request: DictionaryRequest, { access, onProgress }: TaskContext) =>
    saved(await (await import('../dictionary/export.ts')).exportDictionary(access, request, { onProgress })),

  deposit: async (request: DepositRequest, { access, onProgress }: TaskContext) =>
    saved(await (await import('../deposit/archive.ts')).deposit(access, request, { onProgress })),

  dataset: async (
    request: ExportRequest & { folder: string; spelling?: string },
    { access, onProgress }: TaskContext,
  ) => saved(await (await import('../deposit/dataset.ts')).exportDataset(access, request, { onProgress })),

  async words(_: object, { project }: TaskContext) {
    return (await import('../dictionary/look-up.ts')).listWords(project);
  },

  async lookUp({ words, drafts }: { words: string[]; drafts: boolean }, { project }: TaskContext) {
    return (await import('../dictionary/look-up.ts')).lookUp(project, words, drafts);
  },

  async timeWords(_: object, { project, onProgress }: TaskContext) {
    const ids = (await import('../dictionary/entries.ts')).hearableIn(project).map(({ id }) => id);
    await (await import('../transcription/time-words.ts')).timeWordsIfAble(project, ids, { onProgress });
    return {};
  },

  async align(
    { id, text, list, author }: { id: string; text: string; list?: Attached; author: string },
    context: TaskContext,
  ) {
    const pronunciations = list && (await import('../reading/script.ts')).readPronunciations(list.name, bytesOf(list));
    const options = { text, pronunciations, author, onProgress: context.onProgress };
    const { segments, lines, findings } = await (await import('../reading/store.ts')).alignRecording(
      context.project,
      id,
      options,
    );
    context.onChanged(id);
    return { found: segments.length, lines, notices: findings };
  },

  async listen(_: object, { project, onProgress }: TaskContext) {
    await (await import('../search/by-sound.ts')).listenToAll(project, { onProgress });
    return {};
  },

  async findBySound({ query }: { query: string }, { access }: TaskContext) {
    return (await import('../search/by-sound.ts')).findBySound(access.all, query, 200);
  },

  async rivals(_: object, { access }: TaskContext) {
    const { rivalsIn } = await import('../exchange/rivals.ts');
    return access.all.flatMap(({ vault }) => rivalsIn(vault));
  },

  async receiveModel(file: Attached, { project }: TaskContext) {
    return {
      version: (await import('../learning/hand-over.ts')).receiveModel(project, file.name, bytesOf(file)).version,
    };
  },
};
