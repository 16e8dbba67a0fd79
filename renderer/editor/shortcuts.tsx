import type { TFunction } from 'i18next';
import { Keyboard, type LucideIcon } from 'lucide-react';
import { type ComponentProps, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isMac } from '../desktop.ts';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { type Command, commands } from './commands.ts';
import { type Editor, useEditor } from './document.ts';

/** None of these types a letter, moves the caret by word, or belongs to an input method. */
const keys: Record<Command, string> = {
  play: 'escape',
  back: 'mod+r',
  playOn: 'mod+p',
  playWord: 'mod+k',
  loop: 'f3',
  slow: 'f4',
  check: 'enter',
  review: 'mod+enter',
  next: 'alt+arrowdown',
  previous: 'alt+arrowup',
  nextDoubt: 'f2',
  split: 'shift+enter',
  merge: 'mod+j',
  add: 'mod+i',
  remove: 'mod+d',
  tag: 'mod+b',
  flag: 'mod+e',
  undo: 'mod+z',
  redo: 'mod+shift+z',
};
const byKey = new Map([...Object.entries(keys), ['redo', 'mod+y']].map(([command, key]) => [key, command as Command]));

function keyOf(event: KeyboardEvent): string {
  // On a layout with no Latin letters, a shortcut goes by where the key is.
  const name = /^[^ -~]$/.test(event.key) ? event.code.replace('Key', '') : event.key;
  const held = [(isMac ? event.metaKey : event.ctrlKey) && 'mod', event.altKey && 'alt', event.shiftKey && 'shift'];
  return [...held, name?.toLowerCase()].filter(Boolean).join('+');
}

function describeKeys(command: Command, t: TFunction): string {
  const names: Record<string, string> = {
    mod: isMac ? '⌘' : t('key.ctrl'),
    alt: isMac ? '⌥' : t('key.alt'),
    shift: t('key.shift'),
    enter: t('key.enter'),
    escape: t('key.escape'),
    arrowdown: '↓',
    arrowup: '↑',
  };
  return keys[command]
    .split('+')
    .map((key) => names[key] ?? key.toUpperCase())
    .join('+');
}

export function useShortcuts(editor: Editor): void {
  useEffect(() => {
    const inDialog = () => !!document.querySelector('dialog[open]');
    const onKey = (event: KeyboardEvent) => {
      const command = byKey.get(keyOf(event));
      if (!command || event.isComposing || event.defaultPrevented || inDialog()) return;
      const target = event.target as Element;
      // Enter presses a button, and a list needs its own keys.
      if ((event.key === 'Enter' && target.closest('button, a, summary')) || target.closest('select')) return;
      event.preventDefault();
      if (!event.repeat || ['next', 'previous', 'undo', 'redo'].includes(command)) commands[command](editor);
    };
    // The Edit menu's Undo would otherwise work on one field's own history.
    const onInput = (event: InputEvent) => {
      if (!event.inputType.startsWith('history') || inDialog()) return;
      event.preventDefault();
      commands[event.inputType === 'historyUndo' ? 'undo' : 'redo'](editor);
    };
    window.addEventListener('keydown', onKey);
    window.addEventListener('beforeinput', onInput);
    return () => {
      window.removeEventListener('keydown', onKey);
      window.removeEventListener('beforeinput', onInput);
    };
  }, [editor]);
}

/** It leaves the focus and the caret in the text. */
export function CommandButton({
  command,
  ...rest
}: { command: Command; icon: LucideIcon } & Partial<ComponentProps<typeof Button>>) {
  const { t } = useTranslation();
  const editor = useEditor();
  return (
    <Button
      label={t(`command.${command}`)}
      keys={describeKeys(command, t)}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => commands[command](editor)}
      {...rest}
    />
  );
}

/** The few keys that most of the work is done with, and the way to the rest. */
export function KeyHints() {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <div className="key-hints">
      {(['play', 'back', 'check'] as const).map((command) => (
        <small key={command}>
          <kbd>{describeKeys(command, t)}</kbd> {t(`command.${command}`)}
        </small>
      ))}
      <Button small tone="quiet" icon={Keyboard} label={t('editor.allKeys')} onClick={() => setOpen(true)} />
      {open && <ShortcutsDialog onClose={() => setOpen(false)} />}
    </div>
  );
}

function ShortcutsDialog({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  const rows = [
    ...(Object.keys(keys) as Command[]).map((command) => [t(`command.${command}`), describeKeys(command, t)]),
    [t('editor.complete'), t('key.tab')],
    [t('letters.title'), `${t(isMac ? 'key.ctrl' : 'key.alt')}+1…0`],
    [t('editor.moveEdge'), '← →'],
  ];
  return (
    <Dialog wide title={t('editor.shortcuts')} onClose={onClose}>
      <dl className="shortcuts">
        {rows.map(([what, key]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>
              <kbd>{key}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
