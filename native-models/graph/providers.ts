/** The devices that ONNX Runtime can use. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

export const allDevices = ['cpu', 'cuda', 'dml', 'coreml', 'webgpu'] as const;
export type Device = (typeof allDevices)[number];

/** The GPU providers worth trying. One that is tried in vain writes its complaints straight to the terminal. */
export function gpus(): Device[] {
  if (process.platform !== 'linux') return [process.platform === 'win32' ? 'dml' : 'coreml', 'webgpu'];
  // CUDA's provider is a separate install.
  const cuda = join(
    createRequire(import.meta.url).resolve('onnxruntime-node'),
    '../../bin/napi-v6/linux',
    process.arch,
    'libonnxruntime_providers_cuda.so',
  );
  const hasCard = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'].some((path) => existsSync(path));
  return hasCard ? [...(existsSync(cuda) ? ['cuda' as const] : []), 'webgpu'] : [];
}
