import type { MenuItemConstructorOptions as Item } from 'electron';
import type en from '../resources/locales/en.json';

export type Words = typeof en;

const separator: Item = { type: 'separator' };
type Role =
  | 'undo'
  | 'redo'
  | 'cut'
  | 'copy'
  | 'paste'
  | 'selectAll'
  | 'zoomIn'
  | 'zoomOut'
  | 'resetZoom'
  | 'togglefullscreen'
  | 'quit';
const withRoles = (words: Words, ...roles: Role[]) =>
  roles.map((role): Item => ({ role, label: words[`menu.${role}`] }));

export const editItems = (words: Words) => withRoles(words, 'cut', 'copy', 'paste', 'selectAll');

export function applicationMenu(words: Words, goTo: (path: string) => void): Item[] {
  const isMac = process.platform === 'darwin';
  const place = (
    name: 'projects' | 'record' | 'library' | 'search' | 'learning' | 'people' | 'guardianship' | 'settings',
    key?: string,
  ): Item => ({
    label: words[`nav.${name}`],
    accelerator: key && `CommandOrControl+${key}`,
    click: () => goTo(`/${name}`),
  });
  const places = [
    place('record', 'R'),
    place('library', 'L'),
    place('search', 'F'),
    place('learning'),
    place('people'),
    place('guardianship'),
  ];
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: words['menu.file'],
      submenu: [
        place('projects', 'O'),
        place('settings', ','),
        ...(isMac ? [] : [separator, ...withRoles(words, 'quit')]),
      ],
    },
    { label: words['menu.edit'], submenu: [...withRoles(words, 'undo', 'redo'), separator, ...editItems(words)] },
    {
      label: words['menu.view'],
      submenu: [...places, separator, ...withRoles(words, 'zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen')],
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
  ];
}
