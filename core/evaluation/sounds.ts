/** Error in tones, vowels and consonants apart, and what is taken for what. */
import { diffArrays } from 'diff';
import { type Alphabet, type Letter, letterReader } from '../../native-models/alphabet.ts';
import { spokenForm } from '../../native-models/units.ts';
import { counted } from '../spelling/propose.ts';
import { carried } from '../spelling/rules.ts';
import { edits, type Pair } from './score.ts';

/** `error` is a percentage of `count`. */
export interface Rate {
  error: number;
  count: number;
}

const mostConfusions = 15;
/** Where tone is written by marks, a vowel with none has a tone too. */
const unmarked = '◌';

/** Each letter of the reference with its fellow in the draft. Either is missing where one was dropped or added. */
function paired(reference: Letter[], draft: Letter[]): [Letter?, Letter?][] {
  const pairs: [Letter?, Letter?][] = [];
  const [said, written] = [reference.values(), draft.values()];
  let [dropped, added]: [Letter[], Letter[]] = [[], []];
  function settle() {
    const [ours, theirs] = [dropped, added].map((some) => Map.groupBy(some, ({ kind }) => kind));
    for (const kind of ['vowel', 'consonant', 'tone'] as const) {
      const [a = [], b = []] = [ours!.get(kind), theirs!.get(kind)];
      for (let i = 0; i < Math.max(a.length, b.length); i++) pairs.push([a[i], b[i]]);
    }
    [dropped, added] = [[], []];
  }
  const take = (from: Iterator<Letter>, count: number) =>
    Array.from({ length: count }, (): Letter => from.next().value);
  // Tones that stand alone all match here, so that each is paired by its place.
  const keys = (letters: Letter[]) => letters.map(({ kind, plain }) => (kind === 'tone' ? '' : plain));
  for (const change of diffArrays(keys(reference), keys(draft))) {
    if (change.removed) dropped = take(said, change.count);
    else if (change.added) added = take(written, change.count);
    else {
      settle();
      for (const letter of take(said, change.count)) pairs.push([letter, written.next().value]);
    }
  }
  settle();
  return pairs;
}

export function scoreSounds(pairs: Pair[], alphabet: Alphabet) {
  const read = letterReader(alphabet);
  const lettersOf = (text: string) => read(spokenForm(text)).filter(({ kind }) => kind !== 'gap');
  const all = pairs.map(({ reference, draft }) => [lettersOf(reference), lettersOf(draft)] as const);
  const isMarked = alphabet.tones.some((tone) => /^\p{M}/u.test(tone));
  const toneOf = (letter?: Letter) =>
    carried(letter?.tone ?? '') || (isMarked && letter?.kind === 'vowel' ? unmarked : '');
  const soundOf = (letter?: Letter) =>
    letter && letter.kind !== 'tone' ? (letter.plain + letter.length).normalize() : '';

  function rate(item: (letter: Letter) => string | false): Rate {
    const sequences = all.map((both) => both.map((letters) => letters.flatMap((letter) => item(letter) || [])));
    const count = sequences.reduce((sum, [said]) => sum + said!.length, 0);
    const wrong = sequences.reduce((sum, [said, written]) => sum + edits(said!, written!), 0);
    return { error: (100 * wrong) / Math.max(1, count), count };
  }
  const aligned = all.flatMap(([reference, draft]) => paired(reference, draft));
  const byTone = Map.groupBy(aligned, ([said]) => toneOf(said));
  byTone.delete('');
  const mistakes = aligned.flatMap((both) => {
    const [sounds, tones] = [both.map(soundOf), both.map(toneOf)];
    const isToneWrong = tones[0] !== tones[1] && (tones.every(Boolean) || !sounds.some(Boolean));
    return [...(sounds[0] === sounds[1] ? [] : [sounds]), ...(isToneWrong ? [tones] : [])].map((own) => own.join(' '));
  });
  return {
    tones: rate(toneOf),
    vowels: rate((letter) => letter.kind === 'vowel' && soundOf(letter)),
    consonants: rate((letter) => letter.kind === 'consonant' && soundOf(letter)),
    byTone: [...byTone]
      .map(([tone, own]) => ({
        tone,
        error: (100 * own.filter(([, written]) => toneOf(written) !== tone).length) / own.length,
        count: own.length,
      }))
      .sort((a, b) => b.count - a.count),
    /** `said` is empty where a letter was added, and `written` where one was dropped. */
    confusions: [...counted(mistakes)].slice(0, mostConfusions).map(([pair, count]) => {
      const [said = '', written = ''] = pair.split(' ');
      return { said, written, count };
    }),
  };
}
