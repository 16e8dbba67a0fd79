/** Suggests whose a voice is, from those that people have named. A vault draws only on itself and the open vault. */

import { leastVoiceFrames } from '../../native-models/speakers/cluster.ts';
import { nearestVoice } from '../../native-models/speakers/match.ts';
import type { Print } from '../../native-models/speakers/prints.ts';
import type { VoiceSpace } from '../../native-models/speakers/voice-space.ts';
import { isOnHold } from '../circles/bars.ts';
import { consentRules } from '../guardianship/consent-rules.ts';
import { type Project, vaultsOf } from '../project/project.ts';
import { storedPrint, voicesWhere } from './stored.ts';

export interface Listener {
  space: VoiceSpace;
  /** The id of the base whose prints it can compare. */
  base: string;
}

/** Of each speaker in a vault, the latest. */
const mostPrints = 10;

/** Gives a search by a print in the voice space. Someone who has refused learning is not recognised. */
export async function nameSuggester(project: Project, { space, base }: Listener) {
  const allows = consentRules(project);
  const known = vaultsOf(project).flatMap((vault) => {
    const named = voicesWhere(vault, 'binned IS NULL').filter(
      ({ speaker, recordingId }) => speaker !== null && allows(speaker, recordingId, 'learning'),
    );
    return [...Map.groupBy(named, ({ speaker }) => speaker!)].flatMap(([name, voices]) => {
      const prints = voices.values().map((voice) => storedPrint(vault, base, voice));
      const usable = prints.filter((print) => print !== undefined).filter(({ frames }) => frames >= leastVoiceFrames);
      return isOnHold(project, name) ? [] : [...usable.take(mostPrints)].map((print) => ({ name, print }));
    });
  });
  const placed = await space.place(known.map(({ print }) => print));
  return (print: Print): string | undefined => {
    const nearest = nearestVoice(print, placed);
    return nearest?.isSame ? known[nearest.index]!.name : undefined;
  };
}
