/** Finds a word in speech that nobody has written down. */
import type { Watch } from '../../native-models/progress.ts';
import { timeOf } from '../../native-models/reading/frames.ts';
import { spot } from '../../native-models/reading/spot.ts';
import { spokenForm } from '../../native-models/units.ts';
import { indexSpans, totalLength } from '../formats/spans.ts';
import { isHearable } from '../guardianship/protocols.ts';
import { loadModel, modelInUse, requireModel, spellingOfModel } from '../learning/models.ts';
import { Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { listRecordings, openRecording } from '../project/recordings.ts';
import { readSegments } from '../project/segments.ts';
import { hasFrames, hearFrames, keepFrames, keptFrames } from '../reading/hear.ts';
import { learnedForms, spellingOf } from '../spelling/stored.ts';
import { openCurrentModel } from '../transcription/open-model.ts';

/** In seconds, before and after a word. */
const margin = 0.15;
const [leastLabels, mostLabels] = [3, 100];

/** A recording is taken to be written down once checked text covers this share of it. */
const unwritten = (project: Project) =>
  listRecordings(project.vault).filter(
    ({ id, checked, duration }) => checked < 0.9 * duration && isHearable(project, id),
  );

function unheard(project: Project) {
  const model = modelInUse(project);
  return model ? unwritten(project).filter((own) => !hasFrames(project.vault, own, model.sha256)) : [];
}

/** Each recording is heard once for each model. Searches after that need no model run. */
export async function listenToAll(project: Project, watch: Watch): Promise<void> {
  const [{ sha256 }, waiting] = [requireModel(project), unheard(project)];
  if (!waiting.length) return;
  await using model = await openCurrentModel(project, watch);
  const total = waiting.reduce((sum, { duration }) => sum + duration, 0);
  let before = 0;
  for (const recording of waiting) {
    using source = openRecording(project.vault, recording.id);
    const onProgress: Watch['onProgress'] = ({ task, done }) =>
      watch.onProgress?.({ task, done: before + done, total });
    keepFrames(project.vault, recording, sha256, await hearFrames(model, source, { ...watch, onProgress }));
    before += recording.duration;
  }
}

/** Likeliest first. `unheard` is the seconds, in each vault, that `listenToAll` has yet to hear. */
export function findBySound(places: Project[], query: string, limit: number) {
  const hits = places.flatMap((project) => {
    const version = modelInUse(project);
    if (!version) return [];
    const form = learnedForms(spellingOf(project), spellingOfModel(version).name)('') ?? spokenForm;
    const labels = loadModel(version.vault, version).units.labels(form(query));
    if (labels.length < leastLabels || labels.length > mostLabels) {
      throw new Problem(
        `"${query}": to be found by its sound, it needs ${leastLabels} to ${mostLabels} letters that the model has learned`,
      );
    }
    return unwritten(project).flatMap((recording) => {
      const frames = keptFrames(project.vault, recording, version.sha256);
      const found = frames ? spot(labels, frames) : [];
      const overlapping = indexSpans(
        found.length ? readSegments(project.vault, recording.id).filter(({ deleted }) => !deleted) : [],
      );
      return found.flatMap(({ from, to, score }) => {
        const span = { start: timeOf(frames!, from), end: timeOf(frames!, to, 'end') };
        const [segment] = overlapping(span);
        if (segment?.text && !segment.draft) return [];
        const place = { start: Math.max(0, span.start - margin), end: span.end + margin };
        return { recordingId: recording.id, title: recording.title, segmentId: segment?.id, ...place, score };
      });
    });
  });
  const waiting = places.map((place) => ({
    circle: place.circle?.id,
    seconds: totalLength(unheard(place).map(({ duration }) => ({ start: 0, end: duration }))),
  }));
  return {
    hits: hits.sort((a, b) => b.score - a.score).slice(0, limit),
    unheard: waiting.filter(({ seconds }) => seconds),
  };
}
