import type { Watch } from '../../native-models/progress.ts';
import { isAtHand } from '../base-models/obtain.ts';
import { openCommunityBase } from '../base-models/open.ts';
import { baseOf } from '../learning/readiness.ts';
import { Problem } from '../problem.ts';
import type { Settings } from '../project/project.ts';
import { forgetTrials } from './trials.ts';

/** Forgets every verdict, and tries listening at once. The other jobs are tried when they are next done. */
export async function tryDevicesAgain(settings: Pick<Settings, 'base' | 'layer'>, watch: Watch): Promise<void> {
  const choice = baseOf(settings);
  if (!isAtHand(choice.name, { encoderLayers: choice.layers })) {
    throw new Problem(
      `${choice.name}: devices are tried on this model, which is not here yet. Run "voicekeep models get"`,
    );
  }
  forgetTrials();
  await using base = await openCommunityBase(choice, watch);
  await base.encode(new Float32Array(1));
}
