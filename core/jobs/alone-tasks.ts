/** The tasks that move recordings or change a key, during which nothing else may be at work. */
import { type KeyChange, rekey } from '../circles/rekey.ts';
import { erase, release, restrict } from '../circles/restrict.ts';
import { withhold } from '../circles/withhold.ts';
import type { ExchangeRequest } from '../exchange/exchange.ts';
import type { Span } from '../formats/spans.ts';
import { liftHold, placeHold } from '../guardianship/holds.ts';
import type { TaskContext } from './tasks.ts';

export const aloneTasks = {
  async restrict({ id, circle, passage }: { id: string; circle: string; passage?: Span }, { access }: TaskContext) {
    if (passage) return withhold(access, id, passage, access.circle(circle));
    return { ...(await restrict(access, access.holding(id), [id], access.circle(circle))), standIn: null };
  },

  async release({ id }: { id: string }, { access }: TaskContext) {
    await release(access, access.holding(id), [id]);
    return {};
  },

  async erase({ id }: { id: string }, { access }: TaskContext) {
    await erase(access, access.holding(id), id);
    return {};
  },

  hold: ({ circle, ...hold }: Parameters<typeof placeHold>[1] & { circle: string }, { access }: TaskContext) =>
    placeHold(access, hold, access.circle(circle)),

  async lift({ speaker }: { speaker: string }, { access }: TaskContext) {
    await liftHold(access, speaker);
    return {};
  },

  exchange: async (request: ExchangeRequest, { access }: TaskContext) =>
    (await import('../exchange/exchange.ts')).exchange(access, request),

  async rekey({ circle, ...change }: KeyChange & { circle: string }, { access }: TaskContext) {
    await rekey(access, access.circle(circle), change);
    return { pass: access.pass };
  },
};
