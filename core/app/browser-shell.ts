/** Serves the app to a browser on this computer, at an address that holds a secret made for this launch. */
import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';

type Handler = (request: Request) => Response | Promise<Response>;

const secret = () => randomBytes(24).toString('base64url');
/** By digest, so that the time taken tells nothing. */
const isSame = (a: string, b: string) => hash('sha256', a) === hash('sha256', b);

export async function serveToBrowser(handle: Handler, port = 0) {
  const token = secret();
  let ticket: string | undefined = secret();
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const origin = `http://${host}`;

  // The token is in the path and not in a cookie, which the browser would send to every port on this computer.
  const guarded: Handler = (request) => {
    const { headers } = request;
    const { pathname, search } = new URL(request.url);
    const [, first = '', rest = ''] = /^\/([^/]*)(.*)$/.exec(pathname) ?? [];
    const isForeign = headers.get('host') !== host || (headers.get('origin') ?? origin) !== origin;
    if (isForeign) return new Response('Forbidden', { status: 403 });
    if (ticket && isSame(first, ticket)) {
      ticket = undefined;
      return Response.redirect(`${origin}/${token}/`, 303);
    }
    if (!isSame(first, token)) return new Response('Open the address that Voicekeep printed.', { status: 401 });
    if (!rest) return Response.redirect(`${origin}/${token}/`, 303);
    const { method, body } = request;
    return handle(new Request(origin + rest + search, { method, headers, body, duplex: 'half' }));
  };
  server.on('request', getRequestListener(guarded, { overrideGlobalObjects: false }));

  return {
    address: `${origin}/${token}/`,
    /** Leads to the address once. It is for a browser's command line, which other users of a computer can read. */
    invitation: `${origin}/${ticket}`,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
