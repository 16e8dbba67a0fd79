/** One file on a web server, read over a connection that may drop or stall. Nothing else in core opens a socket. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Watch } from '../../native-models/progress.ts';

const pausesBeforeRetry = [250, 1000, 4000]; // ms
const maxRedirects = 5;

/** An answer that asking again will not change. */
export class Refusal extends Error {}

export interface Facts {
  bytes: number;
  etag: string;
  commit: string | null;
}

interface Body {
  reader: ReadableStreamDefaultReader<Uint8Array>;
  /** Received and not yet used. */
  pending: Uint8Array;
  /** The offsets in the file of `pending` and of the body's end. */
  position: number;
  end: number;
}

export class RemoteFile {
  readonly #url: string;
  readonly #watch: Watch;
  #connection = new AbortController();
  #body: Body | undefined;

  constructor(url: string, watch: Watch) {
    this.#url = url;
    this.#watch = watch;
  }

  /** Undefined if there is no such file. */
  facts(): Promise<Facts | undefined> {
    return this.#persist(async () => {
      let url = this.#url;
      let commit: string | null = null;
      for (let hops = 0; hops <= maxRedirects; hops++) {
        const response = await this.#request(url, { method: 'HEAD', redirect: 'manual' });
        const { headers, status } = response;
        // The hub answers 401 for a model that does not exist, so as not to reveal private ones.
        if ([401, 403, 404].includes(status)) return undefined;
        checkStatus(response);
        commit ??= headers.get('x-repo-commit');
        // A large file's SHA-256 comes with the redirect; the storage behind it has ETags of its own.
        const location = headers.get('location');
        if (location && !headers.has('x-linked-size')) {
          url = new URL(location, url).href;
          continue;
        }
        const etag = (headers.get('x-linked-etag') ?? headers.get('etag') ?? '').replace(/^W\/|"/g, '');
        return { bytes: Number(headers.get('x-linked-size') ?? headers.get('content-length') ?? NaN), etag, commit };
      }
      throw new Refusal('too many redirects');
    });
  }

  async *read(start: number, end: number): AsyncGenerator<Uint8Array> {
    for (let position = start; position < end;) {
      const chunk = await this.#persist(() => this.#next(position, end));
      position += chunk.length;
      yield chunk;
    }
  }

  close(): void {
    this.#connection.abort();
    this.#connection = new AbortController();
    this.#body = undefined;
  }

  /** Some bytes from `start` on. A server that ignores Range sends the whole file, which then serves later reads too. */
  async #next(start: number, end: number): Promise<Uint8Array> {
    if (!this.#body || start < this.#body.position || start >= this.#body.end)
      this.#body = await this.#open(start, end);
    const body = this.#body;
    while (body.position + body.pending.length <= start) {
      body.position += body.pending.length;
      const { value } = await this.#unlessStalled(body.reader.read());
      if (!value) throw new Error('the file ended early');
      body.pending = value;
    }
    return body.pending.subarray(start - body.position, end - body.position);
  }

  async #open(start: number, end: number): Promise<Body> {
    this.close();
    const response = await this.#request(this.#url, {}, { range: `bytes=${start}-${end - 1}` });
    checkStatus(response);
    if (!response.body) throw new Error('the answer was empty');
    const body = { reader: response.body.getReader(), pending: new Uint8Array() };
    if (response.status !== 206) return { ...body, position: 0, end: Infinity };
    const [, first, last] = /^bytes (\d+)-(\d+)/.exec(response.headers.get('content-range') ?? '') ?? [];
    if (!(Number(first) <= start && start <= Number(last))) throw new Refusal('it sent the wrong part of the file');
    return { ...body, position: Number(first), end: Number(last) + 1 };
  }

  #request(url: string, options: RequestInit, headers: Record<string, string> = {}): Promise<Response> {
    const signal = AbortSignal.any([this.#connection.signal, this.#watch.signal ?? []].flat());
    return this.#unlessStalled(
      fetch(url, { ...options, signal, headers: { ...headers, 'accept-encoding': 'identity' } }),
    );
  }

  async #unlessStalled<T>(waiting: Promise<T>): Promise<T> {
    const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || 30;
    const timer = setTimeout(() => this.#connection.abort(new Error(`nothing came for ${seconds} s`)), seconds * 1000);
    try {
      return await waiting;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Gives up only after several failures in a row with nothing gained between them. */
  async #persist<T>(attempt: () => Promise<T>): Promise<T> {
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        this.close();
        const pause = pausesBeforeRetry[failures];
        if (error instanceof Refusal || pause === undefined) throw error;
        await sleep(pause, undefined, { signal: this.#watch.signal });
      }
    }
  }
}

function checkStatus({ status }: Response): void {
  if (status >= 500 || status === 408 || status === 429) throw new Error(`HTTP ${status}`);
  if (status >= 400) throw new Refusal(`HTTP ${status}`);
}
