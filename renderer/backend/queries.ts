/** What the backend holds, kept fresh by its stream of changes. */
import { QueryClient, useMutation, useQuery } from '@tanstack/react-query';
import type { InferRequestType } from 'hono/client';
import { create } from 'zustand';
import type { Topic } from '../../core/app/events.ts';
import type { Job } from '../../core/jobs/queue.ts';
import { showTrouble } from '../parts/Toasts.tsx';
import { api, ask, type OpenProject, type State, urlOf } from './client.ts';

// The backend is on this computer, so being offline must pause nothing.
export const queryClient = new QueryClient({
  defaultOptions: { queries: { networkMode: 'always', retry: false }, mutations: { networkMode: 'always' } },
});

export const useConnected = create(() => true);
/** Dispatches each topic as an event. */
export const changes = new EventTarget();

const refreshAll = () => queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'vocabulary' });

export function followBackend(): void {
  const stream = new EventSource(urlOf('events'));
  const refresh = (...queryKey: string[]) => queryClient.invalidateQueries({ queryKey });
  let slowRefresh: number | undefined;
  stream.onerror = () => useConnected.setState(false, true);
  stream.onopen = () => {
    refreshAll(); // for what changed before the stream was open
    useConnected.setState(true, true);
  };
  stream.onmessage = ({ data }) => {
    for (const topic of JSON.parse(data) as Topic[]) {
      changes.dispatchEvent(new Event(topic));
      if (topic === 'all' || topic === 'project') refreshAll();
      else if (topic === 'jobs') refresh('jobs');
      else if (!slowRefresh) {
        // Drafts come many times a second, and the totals need not keep up with each.
        slowRefresh = window.setTimeout(() => {
          slowRefresh = undefined;
          for (const key of ['library', 'recording', 'learning']) refresh(key);
        }, 1000);
      }
    }
  };
}

export const useAppState = () =>
  useQuery({ queryKey: ['state'], queryFn: () => ask(api.state.$get()), staleTime: Infinity });

/** For screens that are shown only once the state has loaded, and a project is open. */
export const useProject = (): OpenProject => useAppState().data!.project!;

export function usePreferences() {
  const change = (json: InferRequestType<typeof api.preferences.$patch>['json']) => {
    queryClient.setQueryData<State>(
      ['state'],
      (state) => state && { ...state, preferences: { ...state.preferences, ...json } },
    );
    ask(api.preferences.$patch({ json })).catch(showTrouble);
  };
  return [useAppState().data!.preferences, change] as const;
}

/** Part of every key, so that nothing is shown in another project, or after a lock. */
function useScope(): string {
  const { folder, locks } = useProject();
  return `${locks} ${folder}`;
}

export function useProjectQuery<T>(key: string[], queryFn: () => Promise<T>, staleTime = 0) {
  return useQuery({ queryKey: [...key, useScope()], queryFn, staleTime });
}

export const useLibrary = () => useProjectQuery(['library'], () => ask(api.recordings.$get()));
export const useLearning = (circle = '') =>
  useProjectQuery(['learning', circle], () => ask(api.learning.$get({ query: { circle: circle || undefined } })));
export const useJobs = (): Job[] =>
  useProjectQuery(['jobs'], () => ask(api.jobs.$get()) as Promise<Job[]>, Infinity).data ?? [];
export const useSpeakers = () =>
  useProjectQuery(
    ['speakers'],
    async () => (await ask(api.speakers.$get())).sort((a, b) => a.name.localeCompare(b.name)),
    Infinity,
  );

/** Read once a visit: it takes a pass over all the project's text. */
export const useVocabulary = () =>
  useQuery({
    queryKey: ['vocabulary', useScope()],
    queryFn: () => ask(api.vocabulary.$get()),
    refetchOnWindowFocus: false,
  }).data;

/** Gives the words as last read, with no new request for each row that is drawn. */
export function useKnownWords(): () => string[] | undefined {
  const scope = useScope();
  return () => queryClient.getQueryData<{ words: string[] }>(['vocabulary', scope])?.words;
}

export const isActive = ({ state }: Job) => state === 'waiting' || state === 'running';

export const useActiveJob = (kind: Job['task']['kind'], circle?: string) =>
  useJobs().find((job) => job.task.kind === kind && job.circle === circle && isActive(job));

/** Something that a person asks for. Its failure is shown as a toast, unless the caller shows it `inline`. */
export function useAction<Input = void, Output = unknown>(run: (input: Input) => Promise<Output>, inline = false) {
  return useMutation({
    mutationFn: run,
    onSuccess: () => refreshAll(),
    onError: inline ? undefined : showTrouble,
  });
}

export const useStartJob = () =>
  useAction((json: InferRequestType<typeof api.jobs.$post>['json']) => ask(api.jobs.$post({ json })));
