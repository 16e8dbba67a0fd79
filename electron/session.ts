import { type Session, systemPreferences } from 'electron';
import { mayHave } from './policy.ts';

/** Electron grants every permission, and reaches the network for dictionaries and proxies, unless told otherwise. */
export async function lockDown(session: Session): Promise<void> {
  session.setPermissionCheckHandler((_, permission, origin, { mediaType }) => mayHave(permission, origin, [mediaType]));
  session.setPermissionRequestHandler(async (_, permission, answer, details) => {
    const allowed = mayHave(permission, details.requestingUrl, 'mediaTypes' in details ? details.mediaTypes : []);
    // Without the system's own consent, macOS gives a stream of zeros and no error.
    answer(allowed && (process.platform !== 'darwin' || (await systemPreferences.askForMediaAccess('microphone'))));
  });
  session.setDevicePermissionHandler(() => false);
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
  session.on('will-download', (event) => event.preventDefault());
  // Base models are downloaded by the worker through Node, and not through this session.
  const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'];
  session.webRequest.onBeforeRequest({ urls }, (_, answer) => answer({ cancel: true }));
  await session.setProxy({ mode: 'direct' });
}
