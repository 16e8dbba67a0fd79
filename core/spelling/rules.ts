/**
 * Rules that turn one spelling into another, one on each line: `ʃ > sh`, or with a context, `k > qu / _ e i`.
 * Text is read once from left to right. At each place the longest rule that fits is used, and the earlier of two alike.
 */

import { Problem } from '../../native-models/problem.ts';
import { withoutTags } from '../../native-models/units.ts';

export interface Rule {
  from: string;
  to: string;
  /** Any of these must come before it, or after. `#` is the edge of a word. */
  before: string[];
  after: string[];
}

const mostRules = 2000;

/** A dotted circle only carries a mark, so that it can be seen. */
const bare = (text: string) => text.trim().replace(/[◌∅]/gu, '').normalize('NFD');
export const carried = (text: string) => text.replace(/^\p{M}/u, '◌$&');

/** Letters or tones as people type them, with spaces or commas between. */
export const listedIn = (text: string) =>
  text
    .toLowerCase()
    .split(/[\s,]+/)
    .map(bare)
    .filter(Boolean);

export function parseRules(name: string, text: string): Rule[] {
  const lines = text.split(/\r\n?|\n/);
  if (lines.length > mostRules) throw new Problem(`${name}: a table may have up to ${mostRules} rules`);
  return lines.flatMap((line, i) => {
    if (!line.trim() || line.trimStart().startsWith('//')) return [];
    const [change = '', context = '_', ...more] = line.split('/');
    const [sides, around] = [change.split(/-?>|→/), context.split('_')];
    const [from = '', to = ''] = sides.map(bare);
    if (more.length || sides.length !== 2 || around.length !== 2 || !from || /\s/.test(from + to)) {
      throw new Problem(
        `${name}: line ${i + 1} is not a rule: "${line.trim().slice(0, 40)}". Write it like "ʃ > sh" or "k > qu / _ e i"`,
      );
    }
    const [before = [], after = []] = around.map(listedIn);
    return { from, to, before, after };
  });
}

const capitalised = (text: string) => text.replace(/\p{L}/u, (first) => first.toUpperCase());
/** It keeps the length, so that an index means the same in both. */
const lowered = (text: string) =>
  text.replace(/\p{Lu}/gu, (own) => (own.toLowerCase().length === own.length ? own.toLowerCase() : own));

/** Capitals carry over, unless a rule is about them. Spaces and tags such as [laughs] stay as they are. */
export function converter(rules: Rule[]): (text: string) => string {
  const byFirst = Map.groupBy(
    rules.toSorted((a, b) => b.from.length - a.from.length),
    ({ from }) => from[0],
  );
  function convertWord(word: string): string {
    const lower = lowered(word);
    const edges = [word.search(/[\p{L}\p{N}]/u), word.search(/[\p{L}\p{M}\p{N}\p{Sk}][^\p{L}\p{M}\p{N}\p{Sk}]*$/u)];
    const isShouted = /\p{Lu}.*\p{Lu}/u.test(word) && !/\p{Ll}/u.test(word);
    const fitting = (text: string, at: number) =>
      byFirst.get(text[at])?.find(({ from, before, after }) => {
        const end = at + from.length;
        const comesAfter = (own: string) =>
          own === '#'
            ? at <= edges[0]!
            : lower.endsWith(own, at) ||
              lower
                .slice(Math.max(0, at - 16), at)
                .replace(/\p{M}+$/u, '')
                .endsWith(own);
        const comesBefore = (own: string) => (own === '#' ? end > edges[1]! : lower.startsWith(own, end));
        return (
          text.startsWith(from, at) &&
          (!before.length || before.some(comesAfter)) &&
          (!after.length || after.some(comesBefore))
        );
      });
    let result = '';
    for (let at = 0; at < word.length;) {
      const [exact, loose] = [fitting(word, at), fitting(lower, at)];
      const rule = loose && loose.from.length > (exact?.from.length ?? 0) ? loose : exact;
      if (!rule) result += word[at];
      else if (rule === exact) result += rule.to;
      else result += isShouted ? rule.to.toUpperCase() : capitalised(rule.to);
      at += rule?.from.length ?? 1;
    }
    return result;
  }
  if (!rules.length) return (text) => text;
  return (text) => {
    const spoken = withoutTags(text);
    return text.replace(/\S+/g, (word, at) =>
      spoken.startsWith(word, at) ? convertWord(word.normalize('NFD')).normalize() : word,
    );
  };
}
