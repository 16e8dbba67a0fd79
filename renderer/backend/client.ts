import { type ClientResponse, hc, type InferResponseType } from 'hono/client';
import type { Api } from '../../core/api/handler.ts';
import type { Failure } from '../../core/problem.ts';

const root = new URL('api', document.baseURI).href;
export const api = hc<Api>(root);
export const recordingApi = api.recordings[':id'];

export const urlOf = (path: string, query?: Record<string, string>) =>
  `${root}/${path}${query ? `?${new URLSearchParams(query)}` : ''}`;

export type State = InferResponseType<typeof api.state.$get>;
export type OpenProject = NonNullable<State['project']>;

export class Refused extends Error {
  readonly status: number;
  readonly reason: Failure['reason'];

  constructor(status: number, { message, reason }: Failure) {
    super(message);
    this.status = status;
    this.reason = reason;
  }
}

/** The answer to a request. Throws Refused, or a TypeError if the backend cannot be reached. */
export async function ask<T>(request: Promise<ClientResponse<T, number, 'json'>>): Promise<T> {
  const response = await request;
  if (response.status === 401) throw new TypeError('this window belongs to an earlier launch');
  if (!response.ok) throw new Refused(response.status, (await response.json()) as Failure);
  return response.json() as Promise<T>;
}

/** As plain bytes, which Electron's protocol handler is given directly. */
export const withBody = async (body: Blob) => ({ init: { body: await body.arrayBuffer() } });
