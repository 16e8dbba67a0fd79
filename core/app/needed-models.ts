import { deepReach } from '../../native-models/training/recipe.ts';
import { defaultContactModel } from '../base-models/defaults.ts';
import { licenceOf } from '../base-models/licence.ts';
import { filesNeeded, type Need, pinnedManifest, totalBytes } from '../base-models/manifest.ts';
import { isAtHand } from '../base-models/obtain.ts';
import { baseOf } from '../learning/readiness.ts';
import type { Settings } from '../project/project.ts';

function describe(name: string, need: Need, had?: Need) {
  const manifest = pinnedManifest(name);
  const bytesOf = (own?: Need) => (manifest && own ? totalBytes(filesNeeded(manifest, own)) : 0);
  return { name, need, atHand: isAtHand(name, need), bytes: bytesOf(need) - bytesOf(had), licence: licenceOf(name) };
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
  return describe(name, { encoderLayers: layers + deepReach }, { encoderLayers: layers });
}
