/** The one Fetch handler that both shells mount: the API under /api, and the window's own files. */
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import type { Backend } from '../app/backend.ts';
import { failureOf } from '../problem.ts';
import { appRoutes } from './app.ts';
import { circleRoutes } from './circles.ts';
import { editorRoutes } from './editor.ts';
import { exchangeRoutes } from './exchange.ts';
import { guardianshipRoutes } from './guardianship.ts';
import { jobRoutes } from './jobs.ts';
import { learningRoutes } from './learning.ts';
import { libraryRoutes } from './library.ts';
import { searchRoutes } from './search.ts';
import { takeRoutes } from './takes.ts';
import { teachingRoutes } from './teaching.ts';
import { textRoutes } from './texts.ts';
import { windowFile } from './window-files.ts';

const self = ["'self'"];
const none = ["'none'"];

export function apiRoutes(backend: Backend) {
  return new Hono()
    .route('/', appRoutes(backend))
    .route('/', libraryRoutes(backend))
    .route('/', editorRoutes(backend))
    .route('/', takeRoutes(backend))
    .route('/', searchRoutes(backend))
    .route('/', textRoutes(backend))
    .route('/', teachingRoutes(backend))
    .route('/', exchangeRoutes(backend))
    .route('/', jobRoutes(backend))
    .route('/', learningRoutes(backend))
    .route('/', circleRoutes(backend))
    .route('/', guardianshipRoutes(backend));
}
export type Api = ReturnType<typeof apiRoutes>;

export function createHandler(backend: Backend): (request: Request) => Response | Promise<Response> {
  const contentSecurityPolicy = {
    defaultSrc: none,
    scriptSrc: self,
    styleSrc: self,
    fontSrc: self,
    connectSrc: self,
    mediaSrc: self,
    imgSrc: [...self, 'data:'],
    baseUri: none,
    formAction: none,
    frameAncestors: none,
  };
  const app = new Hono()
    .use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }))
    .use((c, next) => bodyLimit({ maxSize: (c.req.path === '/api/learning/models' ? 128 : 32) << 20 })(c, next))
    .use(async (c, next) => {
      backend.current?.autoLock.check();
      await next();
      // Otherwise the browser would keep recordings and transcripts in its own cache, outside the project.
      c.header('Cache-Control', 'no-store');
    })
    .route('/api', apiRoutes(backend))
    .get('*', (c) => windowFile(c.req.path))
    .onError(async (error, c) => {
      const failure = failureOf(error);
      await backend.reconnect();
      if (error instanceof HTTPException) return c.json(failure, error.status);
      return c.json(failure, failure.reason === 'gone' ? 404 : 409);
    });
  return (request) => app.fetch(request);
}
