import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Folder, FolderUp, Library } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { desktop } from '../desktop.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { TextField } from './fields.tsx';
import { Trouble } from './Trouble.tsx';

/** By what it was asked for, so that a second lesson is saved beside the first. */
const lastChosen = new Map<string, string>();

/** Gives a function that asks for a folder, and the dialog to render where there is no native one. */
export function useFolderChooser(title: string, onChosen: (folder: string) => void): [() => void, ReactNode] {
  const [open, setOpen] = useState(false);
  const choose = () =>
    desktop ? desktop.chooseFolder(title).then((folder) => folder && onChosen(folder)) : setOpen(true);
  const close = (folder?: string) => {
    setOpen(false);
    if (!folder) return;
    lastChosen.set(title, folder);
    onChosen(folder);
  };
  // It may be asked for inside a form, and forms do not nest.
  return [choose, open && createPortal(<FolderDialog title={title} onClose={close} />, document.body)];
}

function FolderDialog({ title, onClose }: { title: string; onClose(folder?: string): void }) {
  const { t } = useTranslation();
  const [path, setPath] = useState(lastChosen.get(title));
  const { data, error } = useQuery({
    queryKey: ['folders', path],
    queryFn: () => ask(api.folders.$get({ query: { path: path || undefined } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Dialog
      title={title}
      onClose={() => onClose()}
      onSubmit={() => onClose(path || data?.path)}
      actions={<Button type="submit" tone="primary" label={t('folder.choose')} />}
    >
      <TextField label={t('folder.path')} value={path ?? data?.path ?? ''} onChange={setPath} />
      <div className="folders">
        {data && <Button tone="quiet" icon={FolderUp} label={t('folder.up')} onClick={() => setPath(data.parent)} />}
        {data?.folders.map(({ name, path, isProject }) => (
          <Button
            key={path}
            tone="quiet"
            icon={isProject ? Library : Folder}
            label={name}
            onClick={() => setPath(path)}
          />
        ))}
      </div>
      <Trouble error={error} />
    </Dialog>
  );
}
