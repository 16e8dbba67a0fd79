/** Exercises from a story's lines, with their answers. The same lines always give the same sheets. */
import { Random } from '../../native-models/training/random.ts';
import { spokenForm } from '../../native-models/units.ts';
import type { Block } from '../print/sheet.ts';
import type { Say } from '../text/phrases.ts';
import type { StoryLine } from './story.ts';

type Line = Pick<StoryLine, 'text' | 'translations' | 'isOwn'>;
type Exercise = { name: 'gaps' | 'matching' | 'order' | 'dictation'; blocks: Block[]; answers: string[] };

const perExercise = 8;
const wordsIn = ({ text }: Line) => spokenForm(text).split(' ');
const meaningsOf = ({ translations }: Line) => translations.slice(0, 1).map(({ text }) => text);

export function worksheetBlocks(all: Line[], say: Say): Block[] {
  const random = new Random(1);
  const lines = [...new Map(all.filter(({ isOwn }) => isOwn).map((line) => [spokenForm(line.text), line])).values()];
  const used = new Set<Line>();
  /** Lines not yet used come first, so that one exercise does not answer another, and then those short enough. */
  function pick(fits: (line: Line) => boolean, mostWords: number): Line[] {
    const cost = (line: Line) => 6 * Number(used.has(line)) + Math.max(0, wordsIn(line).length - mostWords);
    const chosen = new Set(
      random
        .shuffled(lines.filter(fits))
        .sort((a, b) => cost(a) - cost(b))
        .slice(0, perExercise),
    );
    for (const line of chosen) used.add(line);
    return lines.filter((line) => chosen.has(line));
  }
  function muddled<T>(items: T[]): T[] {
    const order = random.shuffled(items);
    return order.every((item, i) => item === items[i]) ? [...items.slice(1), items[0]!] : order;
  }
  const label = (i: number) => `${i + 1}.`;

  function gaps(): Exercise {
    const items = pick((line) => line.text.trim().split(/\s+/).filter(spokenForm).length > 1, 14).map((line) => {
      const tokens = line.text.trim().split(/\s+/);
      const at = random
        .shuffled([...tokens.keys()])
        .sort((a, b) => Math.min(4, spokenForm(tokens[b]!).length) - Math.min(4, spokenForm(tokens[a]!).length))[0]!;
      return {
        text: tokens.with(at, '__________').join(' '),
        under: meaningsOf(line),
        answer: spokenForm(tokens[at]!),
      };
    });
    const answers = items.map(({ answer }) => answer);
    const bank: Block = { kind: 'line', text: muddled(answers).join('  ·  ') };
    return {
      name: 'gaps',
      answers,
      blocks: [bank, ...items.map(({ text, under }, i): Block => ({ kind: 'line', label: label(i), text, under }))],
    };
  }
  function matching(): Exercise {
    const distinct = new Set(new Map(lines.map((line) => [meaningsOf(line)[0], line])).values());
    const chosen = pick((line) => line.translations.length > 0 && distinct.has(line), 10);
    const [others, letter] = [muddled(chosen), (i: number) => String.fromCharCode(65 + i)];
    return {
      name: 'matching',
      answers: chosen.length > 1 ? chosen.map((line) => letter(others.indexOf(line))) : [],
      blocks: chosen.map((line, i) => ({
        kind: 'pair',
        left: `${label(i)} ${line.text}`,
        right: `${letter(i)}. ${meaningsOf(others[i]!)[0]}`,
      })),
    };
  }
  function order(): Exercise {
    const chosen = pick((line) => new Set(wordsIn(line)).size > 2, 7);
    return {
      name: 'order',
      answers: chosen.map(({ text }) => text),
      blocks: chosen.map((line, i) => ({
        kind: 'line',
        label: label(i),
        text: muddled(wordsIn(line)).join('  /  '),
        under: meaningsOf(line),
        ruled: true,
      })),
    };
  }
  function dictation(): Exercise {
    const chosen = pick(() => true, 8);
    return {
      name: 'dictation',
      answers: chosen.map((line) => `${line.text}  (${say('sheet.line', { number: all.indexOf(line) + 1 })})`),
      blocks: chosen.map((_, i) => ({ kind: 'line', label: label(i), text: '', ruled: true })),
    };
  }

  const exercises = [gaps(), matching(), order(), dictation()].filter(({ answers }) => answers.length);
  return [
    ...exercises.flatMap(({ name, blocks }, i): Block[] => [
      { kind: 'heading', text: say(`sheet.${name}`), newPage: i > 0 },
      { kind: 'note', text: say(`sheet.${name}Text`) },
      ...blocks,
    ]),
    ...exercises.flatMap(({ name, answers }, i): Block[] => [
      { kind: 'heading', text: `${say('sheet.answers')}: ${say(`sheet.${name}`)}`, newPage: !i },
      ...answers.map((text, n): Block => ({ kind: 'note', text: `${label(n)} ${text}` })),
    ]),
  ];
}
