/** The window's part in locking: it says when someone stirs, and forgets what it was shown. */
import { useEffect, useRef } from 'react';
import { api, ask, type OpenProject } from '../backend/client.ts';
import { queryClient } from '../backend/queries.ts';
import { flush, resend } from '../editor/outbox.ts';
import { stop, usePlayer } from '../parts/player.ts';
import { dismissToast } from '../parts/Toasts.tsx';

const stirMs = 5000;

export async function lock(): Promise<void> {
  await Promise.race([flush(), new Promise((resolve) => setTimeout(resolve, 1000))]);
  await ask(api.lock.$post());
}

export function useLocking(project: OpenProject | null | undefined): void {
  const [person, locks, circles] = [project?.person, project?.locks, project?.circles.length];
  useEffect(() => {
    if (!person) return;
    let stirred = false;
    const stir = () => {
      stirred = true;
    };
    const events = ['keydown', 'pointerdown', 'pointermove', 'wheel'];
    for (const type of events) window.addEventListener(type, stir, { capture: true, passive: true });
    const timer = setInterval(() => {
      if (stirred || usePlayer.getState().playing) api.activity.$post().catch(() => {});
      stirred = false;
    }, stirMs);
    return () => {
      for (const type of events) window.removeEventListener(type, stir, { capture: true });
      clearInterval(timer);
    };
  }, [person]);

  const known = useRef(locks);
  useEffect(() => {
    if (known.current !== undefined && known.current !== locks) {
      stop();
      dismissToast();
      queryClient.removeQueries({ type: 'inactive' });
      queryClient.getMutationCache().clear();
    }
    known.current = locks;
  }, [locks]);

  useEffect(() => {
    if (circles) resend();
  }, [circles]);
}
