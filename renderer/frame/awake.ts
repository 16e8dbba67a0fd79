import { desktop } from '../desktop.ts';

/** Until the returned function is called. A browser grants this only to a page that shows; Electron needs no help. */
export function holdScreenAwake(): () => void {
  if (desktop) return () => {};
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const request = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
  };
  request();
  document.addEventListener('visibilitychange', request);
  return () => {
    document.removeEventListener('visibilitychange', request);
    lock?.then((held) => held?.release());
  };
}
