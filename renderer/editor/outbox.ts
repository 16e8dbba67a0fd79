/** Edits on their way to the disk, in order. It outlives the editor, and keeps trying while the backend fails. */
import { create } from 'zustand';
import type { Change } from '../../core/editing/edits.ts';
import { ask, Refused, recordingApi } from '../backend/client.ts';
import { showTrouble } from '../parts/Toasts.tsx';

export interface Outgoing {
  id: string;
  recordingId: string;
  changes: Change[];
  state: 'open' | 'closed' | 'saved';
  /** Keystrokes in one field share this, and join one edit while it is open. */
  typing?: string;
  begun: number;
}

const [idleMs, longestMs, retryMs] = [500, 2000, 1000];
const queue: Outgoing[] = [];
/** Edits that met a lock. They are sent when a circle is next opened. */
const parked: Outgoing[] = [];
let sending: Promise<void> | undefined;
let timer: number | undefined;

export const useOutbox = create<{ unsaved: boolean; trouble?: Error }>(() => ({ unsaved: false }));

export const unsavedIn = (recordingId: string) =>
  [...parked, ...queue].filter((edit) => edit.recordingId === recordingId);

export function post(recordingId: string, changes: Change[], typing?: string): Outgoing {
  let edit = queue.at(-1);
  if (edit?.state === 'open' && edit.typing === typing) edit.changes = changes;
  else {
    flush();
    edit = { id: crypto.randomUUID(), recordingId, changes, state: 'open', typing, begun: Date.now() };
    queue.push(edit);
  }
  useOutbox.setState({ unsaved: true });
  clearTimeout(timer);
  if (typing && Date.now() - edit.begun < longestMs) timer = window.setTimeout(flush, idleMs);
  else flush();
  return edit;
}

/** Resolves once all that was posted is saved. */
export function flush(): Promise<void> {
  for (const edit of queue) edit.state = 'closed';
  if (queue.length) sending ??= send();
  return sending ?? Promise.resolve();
}

export function resend(): void {
  void Promise.resolve(sending).then(() => {
    queue.unshift(...parked.splice(0));
    return flush();
  });
}

async function send(): Promise<void> {
  for (let edit = queue[0]; edit?.state === 'closed'; edit = queue[0]) {
    const { id, recordingId, changes } = edit;
    try {
      await ask(recordingApi.edits.$post({ param: { id: recordingId }, json: { id, changes } }));
    } catch (error) {
      if (error instanceof Refused && error.reason === 'locked') {
        parked.push(queue.shift()!);
        useOutbox.setState({ unsaved: queue.length > 0 });
        continue;
      }
      // Only an edit that is not valid or not allowed, or whose recording has been erased, can never be saved.
      if (error instanceof Refused && (error.status !== 409 || /^(workersOnly|held)$/.test(error.reason ?? '')))
        showTrouble(error);
      else {
        useOutbox.setState({ trouble: error as Error });
        await new Promise((resolve) => setTimeout(resolve, retryMs));
        continue;
      }
    }
    queue.shift()!.state = 'saved';
    useOutbox.setState({ unsaved: queue.length > 0, trouble: undefined });
  }
  sending = undefined;
}

window.addEventListener('blur', flush);
window.addEventListener('beforeunload', (event) => {
  flush();
  if (queue.length + parked.length) event.preventDefault();
});
