import { randomUUID } from 'node:crypto';
import { addRecording } from '../core/import/add-recording.ts';
import { disk } from '../core/import/files.ts';
import { setDetails } from '../core/library/details.ts';
import { openProject } from '../core/project/project.ts';
import { insertRecording } from '../core/project/recordings.ts';
import { appendRevisions, unmarked } from '../core/project/segments.ts';
import { audioIn, newProject, references, threeHours } from './command.ts';

/**
 * 1,000 recordings of 100 Mboshi sentences each, with no audio; a 3-hour one with 3,000 more; and 10 minutes of real
 * Mboshi, which alone teaches.
 */
export async function largeProject(): Promise<{ folder: string; long: string }> {
  const folder = newProject('large', ['mboshi/train-a']);
  using project = openProject(folder);
  const sentences = audioIn('mboshi/train-c').flatMap(references);
  let next = 0;
  function fill(id: string, count: number): void {
    const segments = Array.from({ length: count }, (_, i) => ({
      ...unmarked,
      ...{ id: randomUUID(), start: 3.6 * i, end: 3.6 * i + 3.2, speaker: `Speaker ${next % 7}`, language: null },
      ...{ text: sentences[next++ % sentences.length]!, draft: i > count / 2 },
      translations: [{ language: 'fr', text: `La traduction de la phrase numéro ${next}` }],
    }));
    appendRevisions(project, id, segments);
    setDetails(project.vault, id, { teaches: false });
  }
  project.vault.db.transaction(() => {
    for (let n = 1; n <= 1000; n++) {
      const recording = {
        id: randomUUID(),
        title: `Story ${n}`,
        sha256: `${n}`,
        file: 'none',
        sourcePath: '',
        duration: 360,
      };
      fill(insertRecording(project.vault, recording).id, 100);
    }
  })();
  const { id } = (await addRecording(project, disk, threeHours())).recording;
  fill(id, 3000);
  return { folder, long: id };
}
