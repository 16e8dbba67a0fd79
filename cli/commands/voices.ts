import type { Command } from 'commander';
import { Problem } from '../../core/problem.ts';
import { enterPlace, type Who, withCircle } from '../enter.ts';
import { duration, say, watch } from '../terminal.ts';

interface Options extends Who {
  name?: string[];
  afresh?: boolean;
}

function naming(given: string): [number: number, speaker: string] {
  const [, number, speaker] = /^\s*(\d+)\s*=\s*(\S.*?)\s*$/s.exec(given) ?? [];
  if (!speaker || speaker.length > 200)
    throw new Problem(`"${given}" does not name a voice. Give its number and a name, as in 2=Ann`);
  return [Number(number), speaker];
}

export function register(program: Command): void {
  withCircle(program.command('voices'), 'the circle that the recording is in')
    .description("tell apart the voices of a recording's segments, and name them")
    .argument('<project>')
    .argument('<recording>', 'its title or id')
    .option('--name <number=name...>', "put a voice's segments down to this speaker")
    .option('--afresh', 'listen to every segment again, those with a speaker too')
    .action(async (folder: string, wanted: string, options: Options) => {
      const names = (options.name ?? []).map(naming);
      const { requireHearable } = await import('../../core/guardianship/protocols.ts');
      const { openCurrentModel } = await import('../../core/transcription/open-model.ts');
      const { findVoices } = await import('../../core/voices/find.ts');
      const { nameVoice } = await import('../../core/voices/name.ts');
      const { describeVoices } = await import('../../core/voices/describe.ts');
      using entered = await enterPlace(folder, options, 'worker');
      const { place, id } = entered.access.recording(wanted, [entered.project]);
      requireHearable(place, id);
      await using model = await openCurrentModel(place, watch);
      if (!model.recogniser.voices)
        throw new Problem(`${folder}: this model cannot tell voices apart. Run "voicekeep learn"`);
      await findVoices(place.vault, id, model, options);
      for (const [number, speaker] of names)
        nameVoice(place, id, number, speaker, entered.access.pass?.person.name ?? '');
      const voices = await describeVoices(place, id);
      if (!voices.length)
        say('This recording has no segments without a speaker. To listen to all of them, add --afresh.');
      for (const { number, seconds, speaker, unnamed, soundsLike } of voices) {
        const guess = speaker ?? soundsLike;
        say(
          `Voice ${number}, ${duration(seconds)}: ${!unnamed ? speaker : guess ? `sounds like ${guess}` : 'not named'}`,
        );
      }
    });
}
