/** ONNX Runtime needs the Visual C++ runtime, which a fresh Windows lacks. Windows looks for it beside the addon. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const runtimeLibraries = [
  'msvcp140.dll',
  'msvcp140_1.dll',
  'msvcp140_atomic_wait.dll',
  'vcruntime140.dll',
  'vcruntime140_1.dll',
];

/** Visual Studio's newest redistributable copy. One older than ONNX Runtime's compiler would crash it. */
function redistributables(): string {
  const vswhere = join(process.env['ProgramFiles(x86)']!, 'Microsoft Visual Studio', 'Installer', 'vswhere.exe');
  const pattern = `VC/Redist/MSVC/*/x64/Microsoft.VC*.CRT/${runtimeLibraries[0]}`.replaceAll('/', '\\');
  const found = execFileSync(vswhere, ['-latest', '-products', '*', '-utf8', '-find', pattern], { encoding: 'utf8' });
  const newest = found.trim().split(/\r?\n/).sort().at(-1)!;
  if (!(Number(/MSVC\\14\.(\d+)/.exec(newest)?.[1]) >= 44)) {
    throw new Error('The Windows installer needs Visual Studio 17.14 or later, with its C++ tools');
  }
  return dirname(newest);
}

export function copyWindowsRuntime(resources: string): void {
  const from = redistributables();
  const to = join(resources, 'app.asar.unpacked/node_modules/onnxruntime-node/bin/napi-v6/win32/x64');
  mkdirSync(to, { recursive: true });
  for (const library of runtimeLibraries) copyFileSync(join(from, library), join(to, library));
}
