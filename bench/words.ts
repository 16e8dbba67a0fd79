/** Words borrowed within a sentence, in Killkan's Kichwa, from the whole recording: node bench/words.ts */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { writeTranscript } from '../core/formats/write.ts';
import { readAnnotations } from '../core/import/read-annotations.ts';
import { tagsFor } from '../core/text/word-tags.ts';
import { audioIn, beside } from './command.ts';
import { draft, learned, scratchFolder } from './projects.ts';
import { percent, scoringForm } from './scoring.ts';

const tags: Record<string, string> = { KC: 'qvi', ES: 'es', MIXED: 'mul', LANG3: 'en' };
const taggedLines = (audio: string) =>
  readFileSync(beside(audio, 'word-languages'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) =>
      [...line.matchAll(/(\S+)\/(\w+)/g)].map(([, text, tag]) => ({ text: text!, language: tags[tag!]! })),
    );

/** The corpus's tags as an ELAN file's, with no translations. */
function withTags(audio: string): string {
  const [copy, lines] = [join(scratchFolder('words'), basename(audio)), taggedLines(audio)];
  const segments = readAnnotations(beside(audio, 'eaf')).segments.map((segment, i) => ({
    ...segment,
    translations: [],
    words: lines[i]!.map((word) => ({ ...word, start: segment.start, end: segment.start, confidence: 1 })),
    wordTags: lines[i]!.flatMap(({ text, language }) => tagsFor(text, language)),
  }));
  cpSync(audio, copy);
  writeFileSync(beside(copy, 'eaf'), writeTranscript({ segments }, 'eaf'));
  return copy;
}

/** For each reference word, the drafted words that the cheapest alignment by letters gives it. */
export function align<T extends { text: string }>(reference: T[], drafted: T[]): T[][] {
  const steps = [
    [1, 1],
    [1, 0],
    [0, 1],
    [1, 2],
    [2, 1],
    [1, 3],
  ] as const;
  const costs = reference.concat(reference[0]!).map(() => new Float32Array(drafted.length + 1).fill(Infinity));
  const taken = costs.map(() => new Uint8Array(drafted.length + 1));
  const said = (words: T[], end: number, count: number) =>
    words
      .slice(end - count, end)
      .map(({ text }) => text)
      .join(' ');
  costs[0]![0] = 0;
  for (let i = 0; i <= reference.length; i++) {
    const middle = Math.round((i * drafted.length) / reference.length);
    for (let j = Math.max(0, middle - 100); j <= Math.min(drafted.length, middle + 100); j++) {
      for (const [k, [a, b]] of steps.entries()) {
        if (a > i || b > j) continue;
        const cost =
          costs[i - a]![j - b]! +
          distance(said(reference, i, a), said(drafted, j, b)) +
          (a && b ? 0.01 * (a + b - 2) : 1);
        if (cost < costs[i]![j]!) [costs[i]![j], taken[i]![j]] = [cost, k];
      }
    }
  }
  const result = reference.map((): T[] => []);
  for (let [i, j] = [reference.length, drafted.length]; i && j;) {
    const [a, b] = steps[taken[i]![j]!]!;
    const own = drafted.slice(j - b, j);
    // Two words that were drafted as one share its letters.
    if (a === 2) {
      const { text } = own[0]!;
      const cut = reference[i - 2]!.text.length;
      [result[i - 2], result[i - 1]] = [
        [{ ...own[0]!, text: text.slice(0, cut) }],
        [{ ...own[0]!, text: text.slice(cut) }],
      ];
    } else if (a) result[i - 1] = own;
    [i, j] = [i - a, j - b];
  }
  return result;
}

export function report(name: string, audio: string, words: { text: string; language: string | null }[]): void {
  const plain = (some: typeof words) =>
    some.flatMap((word) =>
      scoringForm(word.text)
        .split(' ')
        .flatMap((text) => (text ? { ...word, text } : [])),
    );
  const reference = plain(taggedLines(audio).flat());
  const rows = align(reference, plain(words)).map((own, i) => ({
    ...reference[i]!,
    isRight: own.toSorted((a, b) => b.text.length - a.text.length)[0]?.language === reference[i]!.language,
    isDrafted: own.length > 0,
    edits: distance(reference[i]!.text, own.map(({ text }) => text).join(' ')),
  }));
  const cer = (some: typeof rows) =>
    percent(
      some.reduce((sum, { edits }) => sum + edits, 0),
      some.reduce((sum, { text }) => sum + text.length, 0),
    );
  const share = (which: (row: (typeof rows)[number]) => boolean) => percent(rows.filter(which).length, rows.length);
  console.log(
    `${name}: ${share(({ isRight }) => isRight)} of words get the right tag (${share(({ language }) => language === 'qvi')} are Kichwa,`,
    `${share(({ isDrafted }) => !isDrafted)} were not drafted). CER: Kichwa ${cer(rows.filter(({ language }) => language === 'qvi'))},`,
    `Spanish and mixed ${cer(rows.filter(({ language }) => /es|mul/.test(language!)))}`,
  );
}

if (import.meta.main) {
  const [audio] = audioIn('killkan/dev') as [string];
  const untagged = learned('killkan-spanish', ['killkan/train'], { contact: ['es'] });
  const tagged = learned('killkan-tagged', audioIn('killkan/train').map(withTags), { from: untagged });
  for (const [name, project] of Object.entries({ 'No word tagged': untagged, 'Tagged too': tagged })) {
    report(
      name,
      audio,
      draft(audio, '--project', project).segments.flatMap(({ words }) => words),
    );
  }
}
