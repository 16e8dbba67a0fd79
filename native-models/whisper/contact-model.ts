/** A whole, untouched Whisper, for the languages it knows. Utterances are packed into its 30 s windows. */
import { Problem } from '../problem.ts';
import type { Recognised } from '../recognised.ts';
import { quietestCuts } from '../signal/quiet-points.ts';
import { sampleRate } from '../signal/spectrum.ts';
import type { Utterance } from '../voice/utterances.ts';
import { Checkpoint } from '../weights/checkpoint.ts';
import { Network, type NetworkOptions, type Prediction, type Step, windowFrames, windowSeconds } from './network.ts';
import { type Choice, search } from './search.ts';
import { tokenStarts } from './timing.ts';
import { Vocabulary } from './vocabulary.ts';

export interface Heard<T> extends Recognised {
  utterance: T;
  /** Null where the speech is in no language that Whisper recognises; it then has no text. */
  language: string | null;
}

/** An utterance, or part of a long one, waiting for a window. */
interface Piece {
  /** Seconds from the start of the audio. */
  start: number;
  samples: Float32Array;
  language?: string | null;
  failures: number;
  result?: Recognised;
}

const samplesPerFrame = (windowSeconds * sampleRate) / windowFrames;
const room = (windowSeconds - 0.5) * sampleRate; // text that touches the window's end is left unfinished
const nothing: Recognised = { text: '', words: [] };

export class ContactModel implements AsyncDisposable {
  readonly #folder: string;
  readonly #vocabulary: Vocabulary;
  readonly #network: Network;

  private constructor(folder: string, vocabulary: Vocabulary, network: Network) {
    this.#folder = folder;
    this.#vocabulary = vocabulary;
    this.#network = network;
  }

  static async load(folder: string, options: NetworkOptions = {}): Promise<ContactModel> {
    const checkpoint = new Checkpoint(folder);
    const vocabulary = new Vocabulary(checkpoint);
    return new ContactModel(folder, vocabulary, await Network.load(checkpoint, vocabulary, options));
  }

  knows(language: string): boolean {
    return this.#vocabulary.known(language) !== undefined;
  }

  /** Yields each utterance in turn. Speech that is plainly not in the expected language is written in its own. */
  async *transcribe<T extends Utterance>(utterances: AsyncIterable<T>, language?: string): AsyncGenerator<Heard<T>> {
    const expected = language && this.#vocabulary.known(language);
    if (language && !expected) throw new Problem(`${this.#folder}: this model does not know the language ${language}`);
    const queue: { utterance: T; pieces: Piece[] }[] = [];
    const waiting = () => queue.flatMap(({ pieces }) => pieces.filter((piece) => !piece.result));
    const drain = async function* (this: ContactModel, leave: number) {
      while (waiting().reduce((sum, piece) => sum + piece.samples.length, 0) > leave) {
        await this.#transcribeWindow(nextWindow(waiting()), expected);
      }
      while (queue[0]?.pieces.every((piece) => piece.result)) {
        const { utterance, pieces } = queue.shift()!;
        const text = pieces.map((piece) => piece.result!.text).join('').trim();
        const words = pieces.flatMap((piece) => piece.result!.words);
        yield { utterance, text, words, language: pieces[0]!.language === undefined ? (expected ?? null) : pieces[0]!.language };
      }
    };
    for await (const utterance of utterances) {
      const { start, samples } = utterance;
      const cuts = [0, ...quietestCuts(samples, room), samples.length];
      const pieces = cuts.slice(1).map((to, i): Piece => {
        const piece = { start: start + cuts[i]! / sampleRate, samples: samples.subarray(cuts[i], to), failures: 0 };
        return samples.length < samplesPerFrame ? { ...piece, result: nothing } : piece;
      });
      queue.push({ utterance, pieces });
      yield* drain.call(this, 2 * room);
    }
    yield* drain.call(this, 0);
  }

  /** Gives each piece a result, a language or one more failure, so that every piece is settled in the end. */
  async #transcribeWindow(pieces: Piece[], expected: string | undefined): Promise<void> {
    const vocabulary = this.#vocabulary;
    const offsets = pieces.reduce((ends, piece) => [...ends, ends.at(-1)! + piece.samples.length], [0]);
    const samples = new Float32Array(offsets.at(-1)!);
    for (const [i, piece] of pieces.entries()) samples.set(piece.samples, offsets[i]);
    const edges = offsets.map((offset) => Math.round(offset / samplesPerFrame));
    const step = await this.#network.hear(samples);

    const starts = await step([
      { token: vocabulary.start, after: [] },
      ...pieces.map((_, i) => ({ token: vocabulary.start, after: [], frames: edges.slice(i, i + 2) as [number, number] })),
    ]);
    const whole = starts[0]!;
    const usual = expected ?? this.#likeliest(whole).language;
    pieces.forEach((piece, i) => {
      if (process.env.DBG) { const l = this.#likeliest(starts[i + 1]!); console.error(piece.start.toFixed(1), (piece.samples.length / 16000).toFixed(1), l.language, l.chance(l.language).toFixed(3), usual, l.chance(usual).toFixed(4), 'ns', Math.exp(starts[i + 1]!.special(vocabulary.noSpeech)).toFixed(2), 'whole', this.#likeliest(whole).language, piece.failures); }
      if (piece.language === undefined) piece.language = this.#languageOf(pieces.length > 1 ? starts[i + 1]! : whole, usual, piece);
      if (piece.language === null) piece.result = nothing;
    });
    // Given two languages at once, Whisper translates one into the other. Each now waits for a window of its own.
    const language = pieces[0]!.language;
    if (!language || pieces.some((piece) => piece.language !== language)) return;

    const { choices, complete } = await this.#decode(step, whole, language);
    const text = choices.filter(({ token }) => token < vocabulary.endOfText);
    const meanScore = text.reduce((sum, { score }) => sum + score, 0) / text.length;
    const invented = whole.special(vocabulary.noSpeech) > Math.log(0.6) && meanScore < -1;
    const found = this.#placeWords(invented ? [] : choices, edges, pieces);
    pieces.forEach((piece, i) => {
      const missed = !found[i]!.words.length && piece.failures === 0 && piece.samples.length > sampleRate;
      if (pieces.length > 1 && (!complete || missed)) piece.failures += complete ? 1 : 2;
      else piece.result = found[i];
    });
  }

  async #decode(step: Step, start: Prediction, language: string) {
    const tokens = this.#vocabulary.prompt(language).slice(1);
    const entries = [start.entry];
    let prediction = start;
    for (const token of tokens) {
      prediction = (await step([{ token, after: entries }]))[0]!;
      entries.push(prediction.entry);
    }
    return search(step, this.#vocabulary, { entries, prediction }, this.#network.config.max_target_positions - entries.length);
  }

  #likeliest(prediction: Prediction) {
    const chances = new Map([...this.#vocabulary.languages].map(([tag, token]) => [tag, Math.exp(prediction.special(token))]));
    if (!chances.size) chances.set('en', 1);
    const total = chances.values().reduce((a, b) => a + b);
    const [language] = chances.entries().reduce((a, b) => (b[1] > a[1] ? b : a));
    return { language, chance: (tag: string) => chances.get(tag)! / total };
  }

  /** Detection is unsure of accents and of short utterances, so it overrules the usual language only when that is ruled out. */
  #languageOf(prediction: Prediction, usual: string, piece: Piece): string | null {
    const { language, chance } = this.#likeliest(prediction);
    if (chance(usual) > 0.03 || piece.samples.length < 1.5 * sampleRate) return usual;
    return chance(language) > 0.6 ? language : null;
  }

  /** Times each word and gives it to the piece that it overlaps most. */
  #placeWords(choices: Choice[], edges: number[], pieces: Piece[]): Recognised[] {
    const { endOfText } = this.#vocabulary;
    const starts = tokenStarts(choices.map((choice) => choice.timing), edges.at(-1)!);
    const text = choices.flatMap((choice, i) =>
      choice.token < endOfText ? { ...choice, from: starts[i]!, to: starts[i + 1] ?? edges.at(-1)! } : [],
    );
    const found = pieces.map((): Recognised => ({ text: '', words: [] }));
    let next = 0;
    for (const word of this.#vocabulary.words(text.map(({ token }) => token))) {
      const tokens = text.slice(next, next + word.tokens);
      next += word.tokens;
      if (!/[\p{L}\p{N}]/u.test(word.text)) continue;
      const [from, to] = [tokens[0]!.from, tokens.at(-1)!.to];
      const overlaps = pieces.map((_, i) => Math.min(to, edges[i + 1]!) - Math.max(from, edges[i]!));
      const i = overlaps.indexOf(Math.max(...overlaps));
      const { start, samples } = pieces[i]!;
      const time = (frame: number) =>
        start + Math.min(samples.length, Math.max(0, frame - edges[i]!) * samplesPerFrame) / sampleRate;
      const confidence = Math.exp(tokens.reduce((sum, { score }) => sum + score, 0) / tokens.length);
      found[i]!.text += word.text;
      found[i]!.words.push({ start: time(from), end: time(to), text: word.text.trim(), confidence });
    }
    return found;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#network[Symbol.asyncDispose]();
  }
}

/** The oldest piece and those after it that fit and are not known to be in another language. One that looped goes alone. */
function nextWindow([first, ...rest]: Piece[]): Piece[] {
  const window = [first!];
  let left = first!.failures < 2 ? room - first!.samples.length : 0;
  for (const piece of rest) {
    if (piece.failures >= 2 || (piece.language && piece.language !== first!.language)) continue;
    if (piece.samples.length > left) break;
    window.push(piece);
    left -= piece.samples.length;
  }
  return window;
}
