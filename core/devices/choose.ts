/** Tries the GPUs on a job the first time it is done, and gives the fastest device that was right. */
import { type Devices, probe } from '../../native-models/graph/devices.ts';
import { allDevices, type Device, gpus } from '../../native-models/graph/providers.ts';
import { runtimeVersion } from '../../native-models/graph/runtime.ts';
import type { Watch } from '../../native-models/progress.ts';
import { readPreferences } from '../app/preferences.ts';
import { tryLock } from '../file-lock.ts';
import { explain } from '../problem.ts';
import { fastest, lockPath, readTrials, recordTrial, type Trial } from './trials.ts';

type Work = Pick<Trial, 'job' | 'id'>;

const trialsOf = (work: Work) => readTrials(runtimeVersion).filter(({ job, id }) => job === work.job && id === work.id);
const briefly = (error: unknown) => explain(error).slice(0, 300);

async function tryOnce({ job, id }: Work, device: Device, run: () => Promise<number>): Promise<boolean> {
  const known = trialsOf({ job, id }).find((own) => own.device === device);
  if (known) return !known.failure;
  // A driver can end the process, and this verdict then stands.
  if (device !== 'cpu') recordTrial(runtimeVersion, { job, id, device, failure: 'its trial never ended' });
  const verdict: Pick<Trial, 'seconds' | 'failure'> = await run().then(
    (seconds) => ({ seconds }),
    (error) => ({ failure: briefly(error) }),
  );
  recordTrial(runtimeVersion, { job, id, device, ...verdict });
  return !verdict.failure;
}

/** `VOICEKEEP_DEVICE` names the device to use whenever it is right, however slow. */
export function devicesHere({ onNotice }: Watch = {}): Devices | undefined {
  const wanted = process.env.VOICEKEEP_DEVICE || (readPreferences().useGpu === false ? 'cpu' : undefined);
  const candidates = wanted ? allDevices.filter((own) => own === wanted && own !== 'cpu') : gpus();
  if (!candidates.length) return undefined;

  async function choose(work: Work, trial: (device: Device) => Promise<number>): Promise<Device> {
    // Two trials at once would spoil each other's times, so the second goes by what is known.
    using lock = tryLock(lockPath());
    for (const device of lock ? candidates : []) {
      if (!(await tryOnce({ job: 'probe', id: '' }, device, () => probe(device).then(() => 0)))) continue;
      if ((await tryOnce(work, device, () => trial(device))) && !wanted) await tryOnce(work, 'cpu', () => trial('cpu'));
    }
    const trials = trialsOf(work);
    if (wanted) return fastest(trials.filter(({ device }) => device === wanted));
    return trials.some(({ device }) => device === 'cpu') ? fastest(trials) : 'cpu';
  }
  return {
    // Where verdicts cannot be kept, as in a folder that is read-only, a crash would recur.
    choose: (work, trial) => choose(work, trial).catch(() => 'cpu'),
    failed({ job, id }, device, error) {
      onNotice?.(`The graphics card failed (${briefly(error)}), so the processor is doing the work.`);
      recordTrial(runtimeVersion, { job, id, device, failure: briefly(error) });
    },
  };
}
