/** Brings vaults up to date with what was decided while they were locked, or cut short by a kill. */
import { postLetterbox } from '../exchange/letterbox.ts';
import { markHeld } from '../guardianship/held-recordings.ts';
import { witnessLog } from '../guardianship/log.ts';
import { retireModels } from '../learning/retire.ts';
import { followRenames } from '../library/speakers.ts';
import { type Access, passFor } from './access.ts';
import { finishMoves } from './move.ts';
import type { SignedIn } from './people.ts';
import { removeOtherGenerations } from './rekey.ts';
import { takeBackStandIns } from './stand-ins.ts';

/** The caller holds the work lock, so no move or change of key is under way. */
export function settle(access: Access): void {
  for (const place of access.all) finishMoves(place);
  takeBackStandIns(access.project);
  for (const circle of access.circles) {
    followRenames(circle);
    markHeld(circle);
    postLetterbox(circle);
    witnessLog(circle);
    retireModels(circle);
  }
}

/** Opens a person's circles. The caller holds the work lock, so the keys read here are the ones in force. */
export async function admit(access: Access, person: SignedIn): Promise<void> {
  access.present(await passFor(access.project.folder, person));
  for (const circle of access.circles) removeOtherGenerations(circle);
  settle(access);
}
