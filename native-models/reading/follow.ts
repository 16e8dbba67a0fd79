/** Follows a text through a recording. Any piece of it may be skipped, and anything may be said between pieces. */
import { anchorsOf } from './anchors.ts';
import { type Frames, frameCount, nat, restCost } from './frames.ts';

/** From the frame of its first letter to the one after its last. */
export interface Found {
  from: number;
  to: number;
}

/** For skipping a piece; a frame of other speech; a silent frame within a piece; a pause between utterances there. */
const [skipCost, otherCost, waitCost, pauseCost] = [6 * nat, 2.2 * nat, 0.1 * nat, 4 * nat];
/** No frame costs more, so that a misread word does not lose its whole piece. */
const mostCost = 4 * nat;
/** In pieces, on either side of the anchors before and after. */
const reach = 6;

interface History extends Found {
  piece: number;
  before?: History;
}

interface Token {
  cost: number;
  from: number;
  history?: History;
}

/** A piece's states: its letters, with a rest between each two. */
class Track {
  readonly costs: Float64Array;
  readonly #entries: Token[] = [];
  readonly #labels: number[];

  constructor(labels: number[]) {
    this.#labels = labels;
    this.costs = new Float64Array(2 * labels.length - 1).fill(Infinity);
  }

  /** Gives the token that entered the path which is now at the last letter. */
  step(entering: Token, row: Uint8Array, rest: number, extra: number): Token | undefined {
    const [costs, entries, labels] = [this.costs, this.#entries, this.#labels];
    for (let state = costs.length - 1; state >= 0; state--) {
      const isLetter = !(state & 1);
      let from = state;
      if (state && costs[state - 1]! < costs[from]!) from = state - 1;
      if (isLetter && state && costs[state - 2]! < costs[from]! && labels[state >> 1] !== labels[(state >> 1) - 1])
        from = state - 2;
      const enters = !state && entering.cost < costs[0]!;
      const before = enters ? entering.cost : costs[from]! + extra;
      if (before === Infinity) continue;
      entries[state] = enters ? entering : entries[from]!;
      costs[state] = before + (isLetter ? Math.min(mostCost, row[labels[state >> 1]!]!) : rest);
    }
    return entries[costs.length - 1];
  }
}

/** Pieces have at least one label each, and no spaces. Gives where each was found, if it was. */
export function follow(pieces: number[][], frames: Frames): (Found | undefined)[] {
  const total = frameCount(frames);
  const anchors = [{ frame: 0, piece: 0 }, ...anchorsOf(pieces, frames), { frame: total, piece: pieces.length }];
  const pauses = new Set(frames.runs.map(([frame]) => frame));
  // Each piece in view has the best path that is waiting just before it. The last stands for the end of the text.
  let near: { piece: number; waiting: Token; track?: Track }[] = [{ piece: 0, waiting: { cost: 0, from: 0 } }];
  function lookBetween(first: number, last: number): void {
    const known = new Map(near.map((own) => [own.piece, own]));
    const around = (piece: number) => Array.from({ length: 2 * reach + 1 }, (_, i) => piece - reach + i);
    const wanted = [...new Set([first, last].flatMap(around))].filter((piece) => piece >= 0 && piece <= pieces.length);
    near = wanted.map((piece) => {
      const own = known.get(piece) ?? { piece, waiting: { cost: Infinity, from: 0 } };
      return { ...own, track: own.track ?? (pieces[piece] && new Track(pieces[piece])) };
    });
  }
  function skipAhead(): void {
    for (let i = 1; i < near.length; i++) {
      const [before, own] = [near[i - 1]!, near[i]!];
      const cost = before.waiting.cost + skipCost * (own.piece - before.piece);
      if (cost < own.waiting.cost) own.waiting = { ...before.waiting, cost };
    }
  }

  for (let t = 0, next = 0, inView = ''; t < total; t++) {
    while (anchors[next]!.frame <= t) next++;
    const between = [anchors[next - 1]!.piece, anchors[next]!.piece] as const;
    if (`${between}` !== inView) lookBetween(...between);
    inView = `${between}`;
    skipAhead();
    const row = frames.costs.subarray(t * frames.labels, (t + 1) * frames.labels);
    const rest = restCost(frames, t);
    let leaving: Token | undefined;
    for (const [i, own] of near.entries()) {
      const { piece, track, waiting } = own;
      const entry = track?.step(
        { ...waiting, from: t },
        row,
        Math.min(mostCost, rest) + waitCost,
        pauses.has(t) ? pauseCost : 0,
      );
      const stays = { ...waiting, cost: waiting.cost + Math.min(otherCost, rest) };
      own.waiting = leaving && near[i - 1]!.piece === piece - 1 && leaving.cost < stays.cost ? leaving : stays;
      leaving = entry && {
        cost: track!.costs.at(-1)!,
        from: 0,
        history: { piece, from: entry.from, to: t + 1, before: entry.history },
      };
    }
  }
  skipAhead();
  const found: (Found | undefined)[] = pieces.map(() => undefined);
  for (let own = near.at(-1)!.waiting.history; own; own = own.before) found[own.piece] = { from: own.from, to: own.to };
  return found;
}
