import { type Command, Option } from 'commander';
import { say, watch } from '../terminal.ts';

export function register(program: Command): void {
  program
    .command('devices')
    .description('show which of the CPU and the GPUs does each job')
    .option('--test', 'try them all again')
    .option('--base <model>', 'with --test, the base to try them on')
    .option('--layer <number>', 'and the layer to cut it after', Number)
    .addOption(new Option('--gpu <choice>', 'whether a GPU may be used').choices(['on', 'off']))
    .action(async (options: { test?: boolean; gpu?: string; base?: string; layer?: number }) => {
      const { changePreferences, readPreferences } = await import('../../core/app/preferences.ts');
      const { describeDevices } = await import('../../core/devices/trials.ts');
      const { sayIn } = await import('../../core/text/phrases.ts');
      if (options.gpu) changePreferences({ useGpu: options.gpu === 'on' });
      if (readPreferences().useGpu === false) return say('The CPU does everything, since GPUs are turned off.');
      if (options.test) await (await import('../../core/devices/try-again.ts')).tryDevicesAgain(options, watch);
      const { isUntried, probes, jobs: tried } = describeDevices();
      if (isUntried) return say('No GPU has been tried yet. They are tried at first use, or with --test.');
      for (const { device, failure } of probes) say(`${device}: ${failure ? `not usable (${failure})` : 'found'}`);
      if (!tried.length) say('The CPU does everything.');
      for (const { job, device, trials } of tried) {
        say(`${sayIn('en')(`devices.${job}`)}: ${device}`);
        for (const own of trials) say(`  ${own.device}: ${own.failure ?? `${own.seconds!.toFixed(3)} s`}`);
      }
    });
}
