import { hash } from 'node:crypto';
import type { Progress } from '../../native-models/progress.ts';
import { whisperKnows } from '../../native-models/whisper/known-languages.ts';
import { primaryLanguage, requireTag } from '../formats/language.ts';
import type { TaskContext } from '../jobs/tasks.ts';
import { requireModel, spellingOfModel } from '../learning/models.ts';
import { explain } from '../problem.ts';
import { contactLanguages, isCommunityLanguage } from '../project/community-language.ts';
import { languageTag, type Project } from '../project/project.ts';
import { listRecordings } from '../project/recordings.ts';
import { writingOf } from '../texts/texts.ts';
import { communityTranscriber } from './community.ts';
import { contactTranscriber } from './contact.ts';
import { type Drafter, draftRecording } from './draft-recording.ts';
import { ownTranscriber } from './own-model.ts';

async function drafterFor(project: Project, contact: string | undefined): Promise<Drafter> {
  if (contact && whisperKnows(requireTag(contact))) {
    const knows = (language: string | null) => primaryLanguage(language) === primaryLanguage(contact);
    return {
      transcriber: await contactTranscriber(contact, project.settings.contactModel),
      author: 'Voicekeep (Whisper)',
      knows,
    };
  }
  const [tag, isContact] = [languageTag(project), contactLanguages(project.settings)];
  const { ownModel } = project.settings;
  if (ownModel) {
    const knows = (language: string | null) => isCommunityLanguage(language, tag);
    const author = `Voicekeep (model ${hash('sha256', ownModel).slice(0, 6)})`;
    return { transcriber: await ownTranscriber(ownModel, tag), author, knows };
  }
  const writing = writingOf(project);
  // With other texts the same model drafts differently, so it must not pass over what it has drafted.
  const texts = writing.sentences.length ? `, ${hash('sha256', JSON.stringify(writing)).slice(0, 6)}` : '';
  const transcriber = await communityTranscriber(project, { alternatives: true });
  return {
    author: `Voicekeep (${requireModel(project).version}${texts})`,
    transcriber,
    model: transcriber.model,
    spelling: spellingOfModel(requireModel(project)).name,
    knows: (language) => isCommunityLanguage(language, tag) || (isContact(language) && !whisperKnows(language!)),
  };
}

/** Drafts several recordings with one loading of the model. One that fails does not stop the rest. */
export async function draftRecordings(
  { recordings, language }: { recordings: { id: string; search: boolean }[]; language?: string },
  { project, onChanged, onProgress }: TaskContext,
) {
  const drafter = await drafterFor(project, language);
  await using _ = drafter.transcriber;
  const known = new Map(listRecordings(project.vault).map((recording) => [recording.id, recording]));
  const wanted = recordings.flatMap(({ id, search }) => (known.has(id) ? { ...known.get(id)!, search } : []));
  const total = wanted.reduce((sum, { duration }) => sum + duration, 0);
  const [failures, notices]: [string[], string[]] = [[], []];
  let before = 0;
  for (const { id, title, duration, search } of wanted) {
    await draftRecording(project, id, drafter, {
      search,
      onWritten: () => onChanged(id),
      onProgress: ({ done }: Progress) => onProgress?.({ task: 'Drafting', done: before + done, total }),
      onNotice: (line) => notices.push(`${title}: ${line.slice(line.indexOf(': ') + 2)}`),
    }).catch((error) => failures.push(explain(error, title)));
    before += duration;
  }
  return { failures, notices };
}
