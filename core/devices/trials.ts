/** Which device does each job on this computer. Trials are run once, and their verdicts kept in the app's folder. */
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Job } from '../../native-models/graph/devices.ts';
import { allDevices, type Device, gpus } from '../../native-models/graph/providers.ts';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { appHome } from '../base-models/home.ts';

const trialSchema = z.object({
  /** `probe` only asks whether the device is there. */
  job: z.enum<(Job | 'probe')[]>(['probe', 'listening', 'contact', 'learning', 'deepListening', 'deepLearning']),
  id: z.string(),
  device: z.enum(allDevices),
  seconds: z.number().optional(),
  failure: z.string().optional(),
});
export type Trial = z.infer<typeof trialSchema>;
const recordSchema = z.object({ runtime: z.string(), trials: z.array(trialSchema) });

const path = () => join(appHome(), 'devices.json');

export function lockPath(): string {
  mkdirSync(appHome(), { recursive: true });
  return join(appHome(), 'devices.lock');
}

/** A damaged file, or one made under another version of the runtime, counts as no trials. */
export function readTrials(runtime?: string): Trial[] {
  try {
    const saved = existsSync(path()) && recordSchema.parse(JSON.parse(readFileSync(path(), 'utf8')));
    return saved && saved.runtime === (runtime ?? saved.runtime) ? saved.trials : [];
  } catch {
    return [];
  }
}

export function recordTrial(runtime: string, trial: Trial): void {
  const others = readTrials(runtime).filter(
    ({ job, id, device }) => job !== trial.job || id !== trial.id || device !== trial.device,
  );
  writeWholeFile(path(), [JSON.stringify({ runtime, trials: [...others, trial] }, null, 2)]);
}

export const forgetTrials = () => rmSync(path(), { force: true });

/** Of trials of one job. */
export function fastest(trials: Trial[]): Device {
  const right = trials.filter(({ failure }) => !failure).sort((a, b) => a.seconds! - b.seconds!);
  return right[0]?.device ?? 'cpu';
}

/** For each job that has been tried, as it last was. */
export function describeDevices() {
  const { probes = [], rest = [] } = Object.groupBy(readTrials(), ({ job }) => (job === 'probe' ? 'probes' : 'rest'));
  const jobs = [...Map.groupBy(rest, ({ job }) => job as Job)].map(([job, all]) => {
    const trials = all.filter(({ id }) => id === all.at(-1)!.id);
    return { job, device: fastest(trials), trials };
  });
  return { isUntried: !probes.length && gpus().length > 0, probes, jobs };
}
