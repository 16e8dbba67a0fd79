/** What the window is allowed. It does not import Electron, so it can be tested without it. */
export const scheme = 'voicekeep';
export const home = `${scheme}://app/`;

/** For addresses and origins alike. Node gives no origin for a scheme of our own, so the parts are compared. */
export function isOurs(address: string | undefined): boolean {
  const url = URL.parse(address ?? '');
  return url?.protocol === `${scheme}:` && url.host === 'app';
}

/** The only thing that may be opened in a window of its own. */
export function isProof(address: string): boolean {
  return isOurs(address) && /^\/api\/consent\/[^/]+\/proof$/.test(new URL(address).pathname);
}

/** Our own page may use the microphone, and nothing else is granted to anyone. */
export function mayHave(
  permission: string,
  address: string | undefined,
  mediaTypes: (string | undefined)[] = [],
): boolean {
  return (
    permission === 'media' && isOurs(address) && mediaTypes.length > 0 && mediaTypes.every((type) => type === 'audio')
  );
}
