/** Listens, learns, learns deeply and listens deeply, each for a moment, on the devices that this computer picks. */
import assert from 'node:assert/strict';
import { openCommunityBase } from '../../core/base-models/open.ts';
import type { Value } from '../../native-models/graph/runtime.ts';
import { loadRecogniser } from '../../native-models/recogniser.ts';
import { trialSound } from '../../native-models/signal/trial-sound.ts';
import { deepen } from '../../native-models/training/deepen.ts';
import { learnModel } from '../../native-models/training/learn.ts';
import { recipeFor } from '../../native-models/training/recipe.ts';
import { packFeatures, unpackFeatures } from '../../native-models/training/stored-features.ts';
import { quickRecipe } from '../learning/tone-language.ts';

await using base = await openCommunityBase({ name: process.argv[2]!, layers: 1 }, { onNotice: assert.fail });
const features = await base.encode(trialSound(1));
const takesOf = (value: Value) => [
  [{ frames: value.shape[0]!, features: () => unpackFeatures(packFeatures(value), value.shape[1]!) }],
];
const sentences = ['aba', 'ba b'].map((text) => ({ text, takes: takesOf(features), fronts: takesOf(features.front!) }));
const recipe = { ...recipeFor(1, base.width), ...quickRecipe, epochs: 1 };
const options = { recipe, seed: 1, name: 'trial', devices: base.machine.devices };
await using recogniser = await loadRecogniser(
  await deepen(sentences, await learnModel(sentences, undefined, options), base, options),
  base,
);
assert.match((await recogniser.recognise(features)).text, /^[ab ]*$/);
