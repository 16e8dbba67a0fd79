/** A whole, untouched Whisper, for the languages it knows. Utterances are packed into its 30 s windows. */
import type { Machine } from '../graph/devices.ts';
import type { Recognised } from '../recognised.ts';
import { sampleRate } from '../signal/spectrum.ts';
import type { Utterance } from '../voice/utterances.ts';
import { Checkpoint } from '../weights/checkpoint.ts';
import { languageAmong, languageOf, likeliestLanguage } from './language.ts';
import { Network, type Row, windowFrames, windowSeconds } from './network.ts';
import { search } from './search.ts';
import { Vocabulary } from './vocabulary.ts';
import { finishedCount, placeWords } from './words.ts';

export interface Heard<T> extends Recognised {
  utterance: T;
  /** Null where the speech is in no language that Whisper recognises; it then has no text. */
  language: string | null;
}

/** An utterance in the queue. */
interface Waiting<T extends Utterance = Utterance> {
  utterance: T;
  language?: string | null;
  /** After being missed it tries another window; after a loop, a second miss or a doubt, one of its own. */
  retry?: 'shared' | 'alone';
  result?: Recognised;
}

interface Hint {
  expected?: string;
  among?: string[];
  /** At this time, nothing is kept back to fill a window. */
  isUrgent?(time: number): boolean;
}

const longestWait = 300; // seconds
const samplesPerFrame = (windowSeconds * sampleRate) / windowFrames;
const room = (windowSeconds - 1) * sampleRate; // text that touches the window's end is left unfinished
const nothing: Recognised = { text: '', words: [] };
const size = ({ utterance }: Waiting) => utterance.samples.length;

export class ContactModel implements AsyncDisposable {
  readonly #vocabulary: Vocabulary;
  readonly #network: Network;

  private constructor(vocabulary: Vocabulary, network: Network) {
    this.#vocabulary = vocabulary;
    this.#network = network;
  }

  static async load(folder: string, machine: Machine = {}): Promise<ContactModel> {
    const checkpoint = new Checkpoint(folder);
    const vocabulary = new Vocabulary(checkpoint);
    return new ContactModel(vocabulary, await Network.load(checkpoint, vocabulary, machine));
  }

  knows(language: string): boolean {
    return this.#vocabulary.known(language) !== undefined;
  }

  /** Yields each utterance in turn. Speech that is plainly not in the expected language is written in its own. */
  transcribe<T extends Utterance>(utterances: AsyncIterable<T>, language?: string): AsyncGenerator<Heard<T>> {
    return this.#transcribe(utterances, { expected: language && this.#vocabulary.known(language) });
  }

  /** The same, but only speech that is clearly in one of `tags`, or is marked with a `language`, gets any text. */
  transcribeAmong<T extends Utterance & { language?: string }>(
    utterances: AsyncIterable<T>,
    tags: string[],
    isUrgent?: Hint['isUrgent'],
  ) {
    const among = tags.flatMap((tag) => this.#vocabulary.known(tag) ?? []);
    const marked = ({ language }: T) => language && (this.#vocabulary.known(language) ?? null);
    return this.#transcribe(utterances, { expected: among[0], among, isUrgent }, marked);
  }

  async *#transcribe<T extends Utterance>(
    utterances: AsyncIterable<T>,
    hint: Hint,
    marked?: (utterance: T) => string | null | undefined,
  ): AsyncGenerator<Heard<T>> {
    const queue: Waiting<T>[] = [];
    for await (const utterance of utterances) {
      const language = marked?.(utterance);
      const isSettled = language === null || utterance.samples.length < samplesPerFrame;
      queue.push({ utterance, language, result: isSettled ? nothing : undefined });
      // A little of its language in hours of another must not hold back all that comes after.
      const isDue = utterance.end - queue[0]!.utterance.start > longestWait || hint.isUrgent?.(utterance.start);
      yield* this.#drain(queue, isDue ? 0 : 2 * room, hint);
    }
    yield* this.#drain(queue, 0, hint);
  }

  /** Transcribes until no more than `leave` samples wait. Keeping some back lets every window be filled. */
  async *#drain<T extends Utterance>(queue: Waiting<T>[], leave: number, hint: Hint): AsyncGenerator<Heard<T>> {
    const { expected } = hint;
    const waiting = () => queue.filter(({ result }) => !result);
    while (waiting().reduce((sum, entry) => sum + size(entry), 0) > leave) {
      await this.#transcribeWindow(nextWindow(waiting(), expected), hint);
    }
    while (queue[0]?.result) {
      const { utterance, result, language = expected ?? 'und' } = queue.shift()!;
      yield { utterance, language, ...result! };
    }
  }

  /** Gives some utterance a result, a language or a stricter retry, so that all are settled in the end. */
  async #transcribeWindow(window: Waiting[], { expected, among }: Hint): Promise<void> {
    const vocabulary = this.#vocabulary;
    const offsets = [0];
    const samples = new Float32Array(room);
    for (const entry of window) {
      samples.set(entry.utterance.samples, offsets.at(-1));
      offsets.push(offsets.at(-1)! + size(entry));
    }
    const edges = offsets.map((offset) => Math.round(offset / samplesPerFrame));
    const step = await this.#network.hear(samples);

    // One step reads the start token against the whole window, and against each utterance alone to find its language.
    const first: Row = { token: vocabulary.start, after: [] };
    const alone =
      window.length > 1 ? window.map((_, i): Row => ({ ...first, frames: [edges[i]!, edges[i + 1]!] })) : [];
    const starts = await step([first, ...alone]);
    const whole = starts[0]!;
    const usual = expected ?? likeliestLanguage(whole, vocabulary);
    window.forEach((entry, i) => {
      if (entry.language) return;
      const start = starts[i + 1] ?? whole;
      const { language, doubtful } = among
        ? languageAmong(start, vocabulary, among, size(entry) / sampleRate)
        : languageOf(start, vocabulary, usual, size(entry) / sampleRate);
      // Its neighbours colour how it is heard, so a doubt is settled in a window of its own.
      if (doubtful && window.length > 1) entry.retry = 'alone';
      else entry.language = language;
      if (entry.language === null) entry.result = nothing;
    });
    // Given two languages at once, Whisper translates one into the other. Each now waits for a window of its own.
    const { language } = window[0]!;
    if (!language || window.some((entry) => entry.language !== language)) return;

    const { choices, complete } = await search(
      step,
      vocabulary,
      whole,
      language,
      this.#network.config.max_target_positions,
    );
    const text = choices.filter(({ token }) => token < vocabulary.endOfText);
    const meanScore = text.reduce((sum, { score }) => sum + score, 0) / text.length;
    const invented = whole.special(vocabulary.noSpeech) > Math.log(0.6) && meanScore < -1;
    const found = placeWords(invented ? [] : choices, edges, vocabulary);
    const finished = finishedCount(choices, edges, vocabulary);
    window.forEach((entry, i) => {
      const skipped = !found[i]!.words.length && size(entry) > sampleRate && !entry.retry;
      if (window.length > 1 && !complete) entry.retry = 'alone';
      else if (window.length > 1 && (skipped || i >= finished))
        entry.retry = i === 0 && entry.retry ? 'alone' : 'shared';
      else entry.result = found[i];
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#network[Symbol.asyncDispose]();
  }
}

/** The oldest utterance, and those after it that fit and may share its language. */
function nextWindow(waiting: Waiting[], expected: string | undefined): Waiting[] {
  const first = waiting[0]!;
  const window = [first];
  let left = first.retry === 'alone' ? 0 : room - size(first);
  const wanted = first.language ?? expected;
  for (const entry of waiting.slice(1)) {
    if (entry.retry === 'alone' || (entry.language ?? expected ?? wanted) !== wanted) continue;
    if (size(entry) > left) break;
    window.push(entry);
    left -= size(entry);
  }
  return window;
}
