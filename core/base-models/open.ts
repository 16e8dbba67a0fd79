/** Base models, obtained and handed to the engine. */
import { join } from 'node:path';
import { CommunityBase } from '../../native-models/community-base.ts';
import type { Machine } from '../../native-models/graph/devices.ts';
import type { Watch } from '../../native-models/progress.ts';
import { devicesHere } from '../devices/choose.ts';
import { modelsHome } from './home.ts';
import { obtainModel } from './obtain.ts';

export interface BaseChoice {
  /** A hub name or a folder. */
  name: string;
  layers: number;
}

export const thisMachine = (watch: Watch): Machine => ({
  preparedFolder: join(modelsHome(), 'prepared'),
  devices: devicesHere(watch),
});

export async function openCommunityBase({ name, layers }: BaseChoice, watch: Watch): Promise<CommunityBase> {
  const folder = await obtainModel(name, { encoderLayers: layers }, watch);
  return new CommunityBase(folder, { layers, ...thisMachine(watch) });
}

export async function openContactModel(name: string, watch: Watch) {
  const { ContactModel } = await import('../../native-models/whisper/contact-model.ts');
  return ContactModel.load(await obtainModel(name, {}, watch), thisMachine(watch));
}
