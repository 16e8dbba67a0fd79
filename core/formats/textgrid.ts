/** Praat's TextGrid, in its long and short text forms. Both are the same run of strings and numbers. */
import { Problem } from '../problem.ts';
import type { Segment } from '../transcript.ts';
import type { ElanDocument, Tier } from './elan/document.ts';
import { layOut } from './elan/layout.ts';
import { namedRole } from './elan/tier-names.ts';
import { canonicalTag } from './language.ts';
import { checkOverlaps, checkTimes } from './lines.ts';
import { readPlainText } from './plain-text.ts';
import { byTime, indexSpans, milliseconds, overlap, totalLength } from './spans.ts';

const mostTiers = 200;

function* valuesIn(text: string): Generator<string | number> {
  for (const [token, quoted] of text.matchAll(/"((?:[^"]+|"")*)"|![^\n]*|\[\s*\d*\s*\]|[^\s"=[]+/g)) {
    if (quoted !== undefined) yield quoted.replaceAll('""', '"');
    else if (/^[-+.\d]/.test(token) && Number.isFinite(Number(token))) yield Number(token);
  }
}

/** Point tiers hold no speech, and are passed over. */
export function readTextGrid(name: string, bytes: Uint8Array): ElanDocument {
  if (Buffer.from(bytes.subarray(0, 12)).toString() === 'ooBinaryFile')
    throw new Problem(`${name}: this TextGrid is binary. In Praat, choose Save as text file`);
  const text = readPlainText(name, bytes).replace(/\r\n?/g, '\n');
  if (!/^\s*File type = "ooTextFile.*\s*(Object class = )?"TextGrid"/.test(text))
    throw new Problem(`${name}: this is not a TextGrid`);
  if (text.split('"').length % 2 === 0) throw new Problem(`${name}: a quotation mark is not closed`);
  const values = valuesIn(text).drop(4);
  function next<T>(type: 'string' | 'number'): T {
    const { value } = values.next();
    if (typeof value !== type) throw new Problem(`${name}: this TextGrid is broken or cut short`);
    return value as T;
  }
  const [string, number] = [() => next<string>('string'), () => next<number>('number')];
  const time = () => Math.max(0, milliseconds(number())) / 1000;
  const tiers: Tier[] = [];
  const count = /<absent>/.test(text.slice(0, 200)) ? 0 : number();
  if (count > mostTiers) throw new Problem(`${name}: over ${mostTiers} tiers are too many to read`);
  for (let n = 1; n <= count; n++) {
    const [kind, given, , , size] = [string(), string().trim(), number(), number(), number()];
    const annotations = [];
    for (let i = 0; i < size; i++) {
      const own = {
        id: `${n}.${i}`,
        start: time(),
        end: kind === 'IntervalTier' ? time() : Number.NaN,
        text: string().trim(),
      };
      if (Number.isNaN(own.end) || !own.text) continue;
      checkTimes(name, own);
      annotations.push(own);
    }
    checkOverlaps(name, annotations);
    const id = given && !tiers.some((tier) => tier.id === given) ? given : `${given} ${n}`.trim();
    const language = canonicalTag(/^(?:tx|ft)-([a-z]{2,3}(?:-[A-Za-z]\w+)*)(?:-\d+)?(?:@|$)/.exec(id)?.[1]);
    const participant = /@(.+)/.exec(given)?.[1] ?? null;
    tiers.push({
      id,
      type: '',
      participant,
      language,
      hasVocabulary: false,
      children: [],
      annotations: annotations.sort(byTime),
    });
  }
  return { name, media: [], properties: new Map(), tiers: nested(tiers), estimated: new Set() };
}

/** Praat has no parents, so a tier that repeats or divides up a coarser one, as words do phrases, is made its child. */
function nested(tiers: Tier[]): Tier[] {
  const coarseFirst = tiers.toSorted((a, b) => a.annotations.length - b.annotations.length);
  const roots = new Map<Tier, ReturnType<typeof indexSpans>>();
  for (const tier of coarseFirst) {
    const [parent] =
      [...roots].find(([root, overlapping]) => {
        const shared = tier.annotations.flatMap((own) => overlapping(own).map((other) => overlap(own, other)));
        const seconds = shared.reduce((a, b) => a + b, 0);
        const isSameVoice = tier.participant === root.participant;
        return (
          isSameVoice && seconds > Math.max(0.7 * totalLength(tier.annotations), 0.4 * totalLength(root.annotations))
        );
      }) ?? [];
    if (parent) parent.children.push(Object.assign(tier, { parent }));
    else if (!['other', 'translation', 'language', 'labels'].includes(namedRole(tier) ?? ''))
      roots.set(tier, indexSpans(tier.annotations));
  }
  return tiers.flatMap((tier) => (tier.parent ? [] : [tier, ...tier.children]));
}

export function writeTextGrid(segments: Segment[]): string {
  const { rows, tiers } = layOut(segments);
  const end = rows.reduce((latest, row) => Math.max(latest, row.at(-1)!.end), 0.001);
  const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const indented = (lines: string[]) => lines.map((line) => `    ${line}`);
  const items = tiers.flatMap(({ id, annotations }, n) => {
    const intervals = [...annotations, { start: end, end, text: '' }]
      .flatMap((own, i) => [{ start: annotations[i - 1]?.end ?? 0, end: own.start, text: '' }, own])
      .filter((own) => own.end > own.start);
    const lines = intervals.flatMap((own, i) => [
      `intervals [${i + 1}]:`,
      ...indented([`xmin = ${own.start}`, `xmax = ${own.end}`, `text = ${quoted(own.text)}`]),
    ]);
    const head = [
      'class = "IntervalTier"',
      `name = ${quoted(id)}`,
      'xmin = 0',
      `xmax = ${end}`,
      `intervals: size = ${intervals.length}`,
    ];
    return [`item [${n + 1}]:`, ...indented([...head, ...lines])];
  });
  const head = [
    'File type = "ooTextFile"',
    'Object class = "TextGrid"',
    '',
    'xmin = 0',
    `xmax = ${end}`,
    'tiers? <exists>',
  ];
  return [...head, `size = ${tiers.length}`, 'item []:', ...indented(items), ''].join('\n');
}
