import { defaultContactModel } from '../base-models/defaults.ts';
import { filesNeeded, type Need, pinnedManifest, totalBytes } from '../base-models/manifest.ts';
import { isAtHand } from '../base-models/obtain.ts';
import { baseOf } from '../learning/readiness.ts';
import type { Settings } from '../project/project.ts';

function describe(name: string, need: Need) {
  const manifest = pinnedManifest(name);
  return { name, need, atHand: isAtHand(name, need), bytes: manifest ? totalBytes(filesNeeded(manifest, need)) : 0 };
}

/** The two base models that a project uses, and whether they are on this computer. */
export function modelsOf(settings: Settings) {
  const { name, layers } = baseOf(settings);
  return {
    community: describe(name, { encoderLayers: layers }),
    contact: describe(settings.contactModel ?? defaultContactModel.name, {}),
  };
}
