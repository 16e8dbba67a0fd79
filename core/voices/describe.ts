import { loadVoiceSpace } from '../../native-models/speakers/voice-space.ts';
import { loadModel, modelInUse } from '../learning/models.ts';
import type { Project } from '../project/project.ts';
import { storedPrint, type Voice, voicesOfRecording } from './stored.ts';
import { nameSuggester } from './suggest.ts';

/** A recording's voices, with a suggestion for each that has no name and is like a named one. */
export async function describeVoices(project: Project, id: string): Promise<(Voice & { soundsLike?: string })[]> {
  const voices = voicesOfRecording(project.vault, id);
  const version = voices.some(({ speaker }) => speaker === null) && modelInUse(project);
  const matrix = version && loadModel(version.vault, version).voiceSpace;
  if (!version || !matrix) return voices;
  await using space = await loadVoiceSpace(matrix);
  const suggest = await nameSuggester(project, { space, base: version.base.id });
  return await Array.fromAsync(voices, async (voice) => {
    const print = voice.speaker === null && storedPrint(project.vault, version.base.id, voice);
    return print ? { ...voice, soundsLike: suggest((await space.place([print]))[0]!) } : voice;
  });
}
