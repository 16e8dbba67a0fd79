import { Paperclip } from 'lucide-react';
import { useRef } from 'react';
import { Button } from './Button.tsx';
import { showTrouble } from './Toasts.tsx';

/** A small file, as the API takes it. */
export interface Attached {
  name: string;
  content: string;
}

export const attached = async (name: string, blob: Blob): Promise<Attached> => ({
  name,
  content: new Uint8Array(await blob.arrayBuffer()).toBase64(),
});

export function FileButton({ label, accept, onFile }: { label: string; accept: string; onFile(file: Attached): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Paperclip} label={label} onClick={() => input.current!.click()} />
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) attached(file.name, file).then(onFile, showTrouble);
          target.value = '';
        }}
      />
    </>
  );
}
