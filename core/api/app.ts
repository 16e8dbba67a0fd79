/** Projects, preferences, and the stream of what has changed. */
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { usualIdleMinutes } from '../app/auto-lock.ts';
import type { Backend } from '../app/backend.ts';
import { deepModelOf, modelsOf } from '../app/needed-models.ts';
import { defaultPlace, foldersIn, newProjectFolder } from '../app/places.ts';
import { changePreferences, choicesSchema, readPreferences } from '../app/preferences.ts';
import type { Workspace } from '../app/workspace.ts';
import { backupDue } from '../backup/history.ts';
import { requireModelName } from '../base-models/obtain.ts';
import { readPeople } from '../circles/people.ts';
import { chooseModels, createProject, languageTag, setContactLanguages } from '../project/project.ts';
import { getSetting, setSetting } from '../project/vault.ts';
import { spellingOf } from '../spelling/stored.ts';
import { given, path } from './given.ts';

/** A community's own translation of the interface. */
const interfaceSchema = z.object({ rightToLeft: z.boolean(), words: z.record(z.string(), z.string().max(2000)) });

const modelName = z.string().trim().max(4096);
const modelChoices = z.object({ base: modelName, layer: z.int().positive().max(200), ownModel: modelName }).partial();

function describeProject({ access, project, locks }: Workspace) {
  const { folder, settings, vault } = project;
  const own = getSetting(vault, 'interface');
  return {
    ...settings,
    folder,
    tag: languageTag(project),
    letters: getSetting(vault, 'letters') ?? '',
    interface: own ? interfaceSchema.parse(JSON.parse(own)) : { rightToLeft: false, words: {} },
    models: modelsOf(settings),
    deepModel: deepModelOf(settings),
    spelling: spellingOf(project),
    locks,
    person: access.pass?.person.name ?? null,
    role: access.roleIn(project),
    people: readPeople(folder).map(({ name, role }) => ({ name, role })),
    circles: access.circles.map((place) => ({
      id: place.circle.id,
      name: place.circle.name,
      role: access.roleIn(place),
    })),
    lockedCircles: access.lockedCircles,
    faults: access.faults,
    backupDue: backupDue(project),
  };
}

export function appRoutes(backend: Backend) {
  const newProject = z.object({
    language: z.string().trim().min(1).max(100),
    contact: z.array(z.string()).max(20),
    place: path,
  });
  return new Hono()
    .get('/state', (c) =>
      c.json({
        preferences: { idleMinutes: usualIdleMinutes, ...readPreferences(), author: backend.author },
        defaultPlace: defaultPlace(),
        startFailure: backend.startFailure,
        project: backend.current ? describeProject(backend.current) : null,
      }),
    )
    .get('/events', (c) =>
      streamSSE(c, async (stream) => {
        const tell = (topics: string[]) => stream.writeSSE({ data: JSON.stringify(topics), retry: 1000 });
        using _ = backend.events.listen(tell);
        const closed = new Promise<void>((resolve) => stream.onAbort(resolve));
        await tell([]);
        await closed;
      }),
    )
    .patch('/preferences', given('json', choicesSchema), (c) => {
      changePreferences(c.req.valid('json'));
      return c.json({});
    })
    .get('/folders', given('query', z.object({ path: path.optional() })), (c) =>
      c.json(foldersIn(c.req.valid('query').path)),
    )
    .post('/projects', given('json', newProject), async (c) => {
      const { place, ...settings } = c.req.valid('json');
      const folder = newProjectFolder(place, settings.language);
      createProject(folder, settings);
      await backend.open(folder);
      return c.json({});
    })
    .put('/project', given('json', z.object({ folder: path })), async (c) => {
      await backend.open(c.req.valid('json').folder);
      return c.json({});
    })
    .patch('/project/models', given('json', modelChoices), (c) => {
      const { base, ownModel } = c.req.valid('json');
      for (const name of [base, ownModel]) if (name) requireModelName(name);
      chooseModels(backend.workspace.access.place(undefined, 'worker'), c.req.valid('json'));
      return c.json({});
    })
    .patch(
      '/project',
      given(
        'json',
        z
          .object({ letters: z.string().max(1000), interface: interfaceSchema, contact: newProject.shape.contact })
          .partial(),
      ),
      (c) => {
        const project = backend.workspace.access.place(undefined, 'worker');
        const { vault } = project;
        const { letters, interface: own, contact } = c.req.valid('json');
        if (contact) setContactLanguages(project, contact);
        if (letters !== undefined) setSetting(vault, 'letters', letters);
        if (own) setSetting(vault, 'interface', JSON.stringify(own));
        return c.json({});
      },
    );
}
