import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { describeDevices, fastest } from '../../core/devices/trials.ts';
import { compileFastest, type Devices } from '../../native-models/graph/devices.ts';
import { input } from '../../native-models/graph/tensor.ts';
import { findBrowser } from '../../scripts/find-browser.ts';
import { newFolder } from '../formats/elan-files.ts';
import { writeTinyW2vBert } from './tiny-models.ts';

/** Chromium brings a Vulkan driver that runs on the CPU, and a loader, which the system may lack. */
const swiftShader = [dirname(realpathSync(findBrowser()!)), '/usr/lib/chromium']
  .map((folder) => join(folder, 'vk_swiftshader_icd.json'))
  .find(existsSync);

test('the fastest device that was right is chosen', () => {
  const trial = { job: 'listening', id: '' } as const;
  const trials = [
    { ...trial, device: 'cpu', seconds: 3 },
    { ...trial, device: 'webgpu', seconds: 2 },
    { ...trial, device: 'cuda', seconds: 1, failure: 'wrong' },
  ] as const;
  assert.deepEqual([fastest([...trials]), fastest([trials[2]])], ['webgpu', 'cpu']);
});

test('a device that fails after it was chosen gives way to the CPU', async () => {
  const failed: string[] = [];
  const absent = process.platform === 'darwin' ? 'dml' : 'coreml';
  const devices: Devices = { choose: async () => absent, failed: (_, device) => void failed.push(device) };
  const build = () => ({ y: input('x', [2]).relu() });
  await using session = await compileFastest({ job: 'listening', id: '', build, samples: () => [] }, { devices });
  assert.deepEqual([...(await session.run({ x: { data: Float32Array.of(-1, 2), shape: [2] } })).y.data], [0, 2]);
  assert.deepEqual(failed, [absent]);
});

test('WebGPU listens and learns as the CPU does', { skip: !swiftShader && 'SwiftShader is not here' }, () => {
  process.env.VOICEKEEP_HOME = newFolder();
  const LD_LIBRARY_PATH = [dirname(swiftShader!), process.env.LD_LIBRARY_PATH].filter(Boolean).join(':');
  const env = { ...process.env, LD_LIBRARY_PATH, VK_ICD_FILENAMES: swiftShader, VOICEKEEP_DEVICE: 'webgpu' };
  const base = writeTinyW2vBert(join(newFolder(), 'base'));
  const { status, stderr } = spawnSync(process.execPath, [join(import.meta.dirname, 'every-job.ts'), base], {
    env,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
  const { jobs } = describeDevices();
  assert.deepEqual(
    jobs.map(({ job, device }) => `${job} ${device}`),
    ['listening webgpu', 'learning webgpu', 'deepLearning webgpu', 'deepListening webgpu'],
    JSON.stringify(jobs),
  );
});
