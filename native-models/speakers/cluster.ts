/**
 * Groups prints by voice, without being told how many voices there are. One short print is mostly noise, but the
 * noise of different prints is independent, so distances are made only of products between different prints.
 */
import { dot, less, type Print, pooled } from './prints.ts';

/** Groups further apart than this squared distance are different voices. It grows with the root of the spread. */
const [sameVoice, usualSpread] = [0.16, 0.7];
/** Over its frames, this is how much further a small group may be. */
const allowance = 15;
/** In frames. The base hears a short utterance oddly, so it only joins the voice that is nearest. */
const shortestFounder = 80;
/** A voice needs 5 s, and two prints. */
export const leastVoiceFrames = 250;
/** Grouping costs the cube of the count, so it is begun on this many at a time. */
const batch = 120;

interface Group {
  members: number[];
  print: Print;
  /** The squared length that its print would have without noise. */
  length: number;
}

function join(a: Group, b: Group): Group {
  const within = ({ members, print }: Group) => print.frames ** 2 * (1 - 1 / members.length);
  const across = 2 * a.print.frames * b.print.frames;
  const products = within(a) * a.length + within(b) * b.length + across * dot(a.print.mean, b.print.mean);
  const length = products / (within(a) + within(b) + across);
  return { members: [...a.members, ...b.members], print: pooled([a.print, b.print]), length };
}

/** Joins groups that are within `limit`, the cheapest first by Ward's rule. */
function agglomerate(start: Group[], limit: number): Group[] {
  function cost(a: Group, b: Group): number {
    const distance = a.length + b.length - 2 * dot(a.print.mean, b.print.mean);
    const smallness = 1 / a.print.frames + 1 / b.print.frames;
    return distance < limit + allowance * smallness ? distance / smallness : Infinity;
  }
  const groups: (Group | undefined)[] = [...start];
  const costs = start.map((a, i) => start.slice(0, i).map((b) => cost(a, b)));
  for (;;) {
    let [least, first, second] = [Infinity, -1, -1];
    for (const [i, row] of costs.entries()) {
      for (let j = 0; groups[i] && j < i; j++)
        if (groups[j] && row[j]! < least) [least, first, second] = [row[j]!, j, i];
    }
    if (first < 0) return groups.filter((group) => group !== undefined);
    const joined = join(groups[first]!, groups[second]!);
    [groups[first], groups[second]] = [joined, undefined];
    for (const [i, other] of groups.entries()) {
      if (other && i !== first) costs[Math.max(i, first)]![Math.min(i, first)] = cost(joined, other);
    }
  }
}

/** A print alone has no second to measure its length by, so the most alike stands in. */
function singles(prints: Print[], members: number[]): Group[] {
  return members.map((i) => {
    const products = members.map((j) => (i === j ? 0 : dot(prints[i]!.mean, prints[j]!.mean)));
    return { members: [i], print: prints[i]!, length: Math.max(...products) };
  });
}

/** Gives each member to the nearest group, leaving it out of the one that it is in. */
function regroup(prints: Print[], members: number[], groups: Group[]): Group[] {
  const homes = new Map(groups.flatMap((group) => group.members.map((i) => [i, group])));
  const byGroup = Map.groupBy(members, (i) => {
    const { mean, frames } = prints[i]!;
    const scores = groups.map((group) => {
      const share = homes.get(i) === group ? frames / group.print.frames : 0;
      return group.length - (2 * (dot(mean, group.print.mean) - share * dot(mean, mean))) / (1 - share);
    });
    return scores.indexOf(Math.min(...scores));
  });
  return [...byGroup.values()].map((own) =>
    own.map((i) => ({ members: [i], print: prints[i]!, length: 0 })).reduce(join),
  );
}

const isVoice = ({ members, print }: Group) => members.length > 1 && print.frames >= leastVoiceFrames;

/** The members of each voice, by first appearance. Prints are in the voice space, and `spread` is by `spreadOf`. */
export function clusterVoices(placed: Print[], spread: number): number[][] {
  if (!placed.length) return [];
  const centre = pooled(placed);
  const prints = placed.map((print) => less(print, centre));
  const limit = sameVoice * Math.sqrt(spread / usualSpread);
  const all = [...prints.keys()];
  const founders = all.filter((i) => prints[i]!.frames >= shortestFounder);
  const size = Math.ceil(founders.length / Math.ceil(founders.length / batch));
  let groups: Group[] = [];
  for (let first = 0; first < founders.length; first += size) {
    // Strictly at first: a group that has mixed two voices would draw in the rest of both.
    const found = agglomerate(singles(prints, founders.slice(first, first + size)), limit / 2);
    groups = agglomerate([...groups, ...found.filter(isVoice)], limit / 2);
  }
  for (let round = 0; round < 2 && groups.length > 1; round++) {
    groups = agglomerate(regroup(prints, founders, groups).filter(isVoice), limit);
  }
  return groups.length > 1 ? regroup(prints, all, groups).map(({ members }) => members) : [all];
}
