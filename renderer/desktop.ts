import type { Desktop } from '../electron/bridge.ts';

/** What Electron's preload offers. In a browser there is none. */
export const { desktop } = window as { desktop?: Desktop };

export const isMac = navigator.platform.startsWith('Mac');
