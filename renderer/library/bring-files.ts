/** Turns dropped or chosen files into paths that the backend can import. */
import { api, ask, withBody } from '../backend/client.ts';
import { desktop } from '../desktop.ts';

const pieceBytes = 8 << 20;

interface Named {
  file: File;
  name: string;
}

async function* filesIn(entry: FileSystemEntry): AsyncGenerator<Named> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield { file, name: entry.fullPath.slice(1) };
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // Each call gives only some of the entries.
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let children = await next(); children.length; children = await next()) {
    for (const child of children) yield* filesIn(child);
  }
}

/** A browser keeps paths to itself, so the files are copied over. */
async function upload(
  files: Named[],
  circle: string | undefined,
  onProgress: (share: number) => void,
): Promise<string[]> {
  const batch = crypto.randomUUID();
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  let [done, folder] = [0, ''];
  for (const { file, name } of files) {
    for (let offset = 0; offset === 0 || offset < file.size; offset += pieceBytes) {
      const piece = file.slice(offset, offset + pieceBytes);
      const query = { circle, batch, name, offset: `${offset}`, modified: `${Math.max(0, file.lastModified)}` };
      ({ folder } = await ask(api.uploads.$post({ query }, await withBody(piece))));
      done += piece.size;
      onProgress(done / (total || 1));
    }
  }
  return folder ? [folder] : [];
}

export type Bring = (circle: string | undefined, onProgress: (share: number) => void) => Promise<string[]>;

export function chosenFiles(files: File[]): Bring {
  const named = files.map((file) => ({ file, name: file.webkitRelativePath || file.name }));
  return async (circle, onProgress) =>
    desktop ? files.map((file) => desktop!.pathOf(file)) : upload(named, circle, onProgress);
}

/** To be called within the drop event, after which the browser empties `dropped`. */
export function droppedFiles(dropped: DataTransfer): Bring {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (desktop || !entries.length) return chosenFiles([...dropped.files]);
  return async (circle, onProgress) =>
    upload((await Promise.all(entries.map((entry) => Array.fromAsync(filesIn(entry))))).flat(), circle, onProgress);
}
