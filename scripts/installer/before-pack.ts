import type { BeforePackContext } from 'electron-builder';

/** An installer built on another system would hold that system's native libraries, and fail only once installed. */
export function beforePack({ electronPlatformName }: BeforePackContext): void {
  if (electronPlatformName !== process.platform) throw new Error('Build each installer on the system that it is for');
}
