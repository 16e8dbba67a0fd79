import { deepReach } from '../../native-models/training/recipe.ts';
import { defaultContactModel } from '../base-models/defaults.ts';
import { licenceOf } from '../base-models/licence.ts';
import type { Need } from '../base-models/manifest.ts';
import { bytesToGet, isAtHand } from '../base-models/obtain.ts';
import { baseOf } from '../learning/readiness.ts';
import type { Settings } from '../project/project.ts';

function describe(name: string, need: Need) {
  return { name, need, atHand: isAtHand(name, need), bytes: bytesToGet(name, need), licence: licenceOf(name) };
}

/** The base models that a project uses, and whether they are on this computer. */
export function modelsOf(settings: Settings) {
  const { name, layers } = baseOf(settings);
  return {
    community: describe(name, { encoderLayers: layers }),
    contact: describe(settings.contactModel ?? defaultContactModel.name, {}),
    ...(settings.ownModel && { own: describe(settings.ownModel, {}) }),
  };
}

/** The further layers that deep learning needs. */
export function deepModelOf(settings: Settings) {
  const { name, layers } = baseOf(settings);
  return describe(name, { encoderLayers: layers + deepReach });
}
