import { Problem } from '../core/problem.ts';

export async function readAttachment(path: string, mostBytes: number): Promise<Buffer> {
  using file = (await import('../core/byte-source.ts')).openFile(path);
  if (file.size > mostBytes) throw new Problem(`${path}: this file may be ${mostBytes / 1e6} MB at most`);
  return Buffer.from(file.read(0, file.size));
}
