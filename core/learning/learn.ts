/** Learns a project's language from its checked text, and keeps the result as its next model. */
import { hash } from 'node:crypto';
import { framesPerSecond } from '../../native-models/community-base.ts';
import { type CommunityModel, loadRecogniser, packModel, unpackModel } from '../../native-models/community-model.ts';
import type { Watch } from '../../native-models/progress.ts';
import { framesNeeded } from '../../native-models/training/ctc.ts';
import { learnModel } from '../../native-models/training/learn.ts';
import { type Recipe, recipeFor, shortened } from '../../native-models/training/recipe.ts';
import { toFloats } from '../../native-models/training/stored-features.ts';
import { spokenForm } from '../../native-models/units.ts';
import { defaultCommunityBase } from '../base-models/defaults.ts';
import { openCommunityBase } from '../base-models/open.ts';
import { score } from '../evaluation/score.ts';
import { length, totalLength } from '../formats/spans.ts';
import { Problem } from '../problem.ts';
import type { Project } from '../project/project.ts';
import { getRecording } from '../project/recordings.ts';
import { type TeachingSegment, teachingSegments } from '../project/teaching.ts';
import type { Vault } from '../project/vault.ts';
import { LearningCache } from './cache.ts';
import { type HeardSegment, hearSegments } from './features.ts';
import { chooseHeldBack } from './held-back.ts';
import { addModel, currentModel, type ModelVersion, modelSegments, readModelFile } from './models.ts';

const leastSeconds = 120;
/** Once this share of the speech has come since a model was learned afresh, going on from it is no longer as good. */
const mostAdded = 1 / 3;

/** A short run does not learn a new letter well, so one that is more than a stray also means starting afresh. */
const usesOfNewLetter = 10;

export interface LearnOptions extends Watch {
  seed?: number;
  /** Do not go on from the current model. */
  fresh?: boolean;
  /** Changes to the recipe that the amount of speech would choose. */
  recipe?: Partial<Recipe>;
}

export async function learn(
  project: Project,
  options: LearnOptions = {},
): Promise<{ model: ModelVersion; isNew: boolean }> {
  const { vault, settings, folder } = project;
  const { seed = 1, fresh = false, recipe: changes, ...watch } = options;
  const usable = usableSegments(project, watch);
  const choice = {
    name: settings.base ?? defaultCommunityBase.name,
    layers: settings.layer ?? defaultCommunityBase.encoderLayers,
  };
  await using base = await openCommunityBase(choice, watch);
  using cache = new LearningCache(vault);
  const segments = await hearSegments(vault, usable, { base, cache, ...watch });
  await base[Symbol.asyncDispose](); // its memory is not needed while training

  const material = hash('sha256', JSON.stringify(segments.map(({ key, text }) => [key, text])));
  const current = fresh ? undefined : currentModel(vault);
  if (current?.material === material && current.seed === seed) return { model: current, isNew: false };
  const earlier =
    current?.base.id === base.id && current.seed === seed ? goingOnFrom(vault, current, segments) : undefined;

  const heldBack = chooseHeldBack(segments, (segment) => earlier?.hasMet(segment) ?? false);
  const taught = segments.filter((segment) => !heldBack.has(segment));
  const usual = { ...recipeFor(totalLength(taught)), ...changes };
  const recipe = earlier ? shortened(usual) : usual;
  const saved = cache.savedRun(hash('sha256', JSON.stringify([material, seed, recipe, earlier && current?.sha256])));
  const sentences = taught.map((segment) => ({ ...segment, isNew: earlier?.isNew(segment) }));
  const learned = await learnModel(sentences, earlier?.model, { ...watch, recipe, seed, saved, name: folder });

  const summary = {
    base: { ...choice, id: base.id },
    seed,
    material,
    learnedSeconds: totalLength(taught),
    earlier: earlier ? { version: earlier.version, addedSeconds: earlier.addedSeconds } : null,
    heldBack: heldBack.size ? await scoreHeldBack(learned, [...heldBack]) : null,
  };
  // What the earlier model learned from stays in this one, even where it has since left the project.
  const sources = [
    ...(earlier?.taught ?? []),
    ...segments.map((segment) => ({ ...segment, heldBack: heldBack.has(segment) })),
  ];
  const model = addModel(vault, packModel(learned), summary, sources);
  cache.tidy();
  return { model, isNew: true };
}

/** With their text in spoken form. */
function usableSegments(project: Project, { onNotice }: Watch): TeachingSegment[] {
  const spoken = teachingSegments(project)
    .map((segment) => ({ ...segment, text: spokenForm(segment.text) }))
    .filter(({ text }) => text);
  const fits = (segment: TeachingSegment) => framesNeeded([...segment.text]) < length(segment) * framesPerSecond - 1;
  const [first, ...others] = spoken.filter((segment) => !fits(segment));
  if (first) {
    const { title } = getRecording(project.vault, first.recordingId);
    const more = others.length ? ` The same goes for ${others.length} more.` : '';
    onNotice?.(
      `${title}: the segment at ${first.start.toFixed(1)} s is too short for its text, and is left out.${more}`,
    );
  }
  const usable = spoken.filter(fits);
  const seconds = Math.floor(totalLength(usable));
  if (seconds >= leastSeconds) return usable;
  throw new Problem(
    `${project.folder}: learning needs ${leastSeconds} s of checked speech, and the project has ${seconds} s. ` +
      `Transcribe ${leastSeconds - seconds} s more; drafts start to be useful at about 10 minutes`,
  );
}

/** What learning needs in order to go on from a model, unless too much has changed since. */
function goingOnFrom(vault: Vault, version: ModelVersion, segments: HeardSegment[]) {
  const known = modelSegments(vault, version.id);
  const revisions = new Set(known.map(({ revisionId }) => revisionId));
  const isNew = ({ revisionId }: HeardSegment) => !revisions.has(revisionId);
  const addedSeconds = (version.earlier?.addedSeconds ?? 0) + totalLength(segments.filter(isNew));
  if (addedSeconds > mostAdded * totalLength(segments)) return undefined;

  const { name, bytes } = readModelFile(vault, version);
  const model = unpackModel(name, bytes);
  const units = new Set(model.units.symbols);
  const newUnits = segments.flatMap(({ text }) => [...text].filter((symbol) => !units.has(symbol)));
  if (
    Map.groupBy(newUnits, String)
      .values()
      .some((uses) => uses.length >= usesOfNewLetter)
  )
    return undefined;
  const taught = known.filter(({ heldBack }) => !heldBack);
  const met = new Set([...taught.map(({ id }) => id), ...model.sentences]);
  const hasMet = ({ id, text }: HeardSegment) => met.has(id) || met.has(text);
  return { version: version.version, model, taught, addedSeconds, isNew, hasMet };
}

async function scoreHeldBack(model: CommunityModel, segments: HeardSegment[]) {
  await using recogniser = await loadRecogniser(model);
  const pairs = [];
  for (const { text, parts } of segments) {
    const heard = [];
    for (const part of parts) heard.push((await recogniser.recognise(toFloats(part.features()))).text);
    pairs.push({ reference: text, draft: heard.join(' ') });
  }
  return { ...score(pairs), seconds: totalLength(segments) };
}
