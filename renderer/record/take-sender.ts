import type { Details } from '../../core/library/details.ts';
import type { ReadLine } from '../../core/recording/takes.ts';
import { api, ask, Refused, withBody } from '../backend/client.ts';

const takeApi = api.takes[':id'];
const mostPieces = 100;
const heartbeatMs = 2000;

/** For each channel. */
const bytesPerSecond = 48_000 * 3;

export type Place = { id: string; seconds: number };
type Start = { channels: 1 | 2; details: Details; circle?: string };

/** Sends samples to the disk as they come. What cannot be sent is held, and tried again until it can. */
export class TakeSender {
  readonly #start: Start;
  readonly #onTrouble: (error: Error | undefined) => void;
  readonly #held: Uint8Array<ArrayBuffer>[] = [];
  readonly #lines: { id: string; line: ReadLine }[] = [];
  #take = { id: crypto.randomUUID(), offset: 0, begun: false };
  #sending: Promise<void> | undefined;
  #sentAt = 0;

  constructor(start: Start, onTrouble: (error: Error | undefined) => void) {
    this.#start = start;
    this.#onTrouble = onTrouble;
  }

  add(bytes: Uint8Array<ArrayBuffer>): void {
    this.#held.push(bytes);
    this.#sending ??= this.#send();
  }

  /** Where the sound that has been added so far ends. */
  get place(): Place {
    const bytes = this.#held.reduce((sum, { length }) => sum + length, this.#take.offset);
    return { id: this.#take.id, seconds: bytes / (bytesPerSecond * this.#start.channels) };
  }

  /** The line was read between `from` and now. */
  noteLine(line: Pick<ReadLine, 'number' | 'text'>, from: Place | undefined): void {
    const { id, seconds } = this.place;
    this.#lines.push({ id, line: { ...line, start: from?.id === id ? from.seconds : 0, end: seconds } });
    this.add(new Uint8Array());
  }

  /** Tells the backend, while nothing is recorded, that the window is still here. */
  wait(): void {
    if (this.#take.begun && !this.#sending && Date.now() - this.#sentAt > heartbeatMs) this.add(new Uint8Array());
  }

  /** Gives the id of the recording that the take becomes. */
  async finish(): Promise<string> {
    await this.#sending;
    // The samples are on the disk by now. If this fails, the backend finishes the take itself.
    await ask(takeApi.finish.$post({ param: this.#take })).catch(this.#onTrouble);
    return this.#take.id;
  }

  async #send(): Promise<void> {
    while (this.#held.length) {
      const [take, pieces] = [this.#take, this.#held.slice(0, mostPieces)];
      const body = new Blob(pieces);
      try {
        if (!take.begun) await ask(takeApi.$put({ param: take, json: this.#start }));
        take.begun = true;
        for (const own of [...this.#lines]) {
          if (own.id === take.id) await ask(takeApi.lines.$put({ param: take, json: own.line }));
          this.#lines.shift();
        }
        await ask(takeApi.samples.$post({ param: take, query: { offset: `${take.offset}` } }, await withBody(body)));
        take.offset += body.size;
        this.#held.splice(0, pieces.length);
        this.#sentAt = Date.now();
        this.#onTrouble(undefined);
      } catch (error) {
        // The backend has closed the take, as after the laptop slept. The rest becomes another.
        if (error instanceof Refused && error.reason === 'gone' && take.begun) {
          this.#take = { id: crypto.randomUUID(), offset: 0, begun: false };
          continue;
        }
        this.#onTrouble(error as Error);
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
    }
    this.#sending = undefined;
  }
}
