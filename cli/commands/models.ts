import { type Command, InvalidArgumentError } from 'commander';
import type { ShelvedModel } from '../../core/base-models/shelf.ts';
import { explain, Problem } from '../../core/problem.ts';
import { fail, say, watch } from '../terminal.ts';

export function register(program: Command): void {
  const models = program.command('models').description('list the base models on this computer').action(list);
  models
    .command('get')
    .description('download base models, or take them from a folder or USB stick')
    .argument('[name...]', 'such as openai/whisper-small (default: the community base and the contact model)')
    .option('--from <folder>', 'a Hugging Face download, or a folder made by "models copy"')
    .option('--layers <n>', 'only the first n layers of the encoder', layerCount)
    .action(get);
  models.command('copy').description('copy the base models to a folder or USB stick').argument('<folder>').action(copy);
}

function layerCount(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(value);
}

async function modelsHere(): Promise<{ home: string; models: ShelvedModel[] }> {
  const home = (await import('../../core/base-models/home.ts')).modelsHome();
  return { home, models: (await import('../../core/base-models/shelf.ts')).modelsOn(home) };
}

async function list(): Promise<void> {
  const { sizeInWords } = await import('../../core/base-models/manifest.ts');
  const { home, models } = await modelsHere();
  if (models.length === 0) return say(`No base models in ${home} yet. Get them with: voicekeep models get`);
  say(`Base models in ${home}`);
  const width = Math.max(...models.map(({ name }) => name.length));
  for (const { name, bytes, manifest, holds } of models) {
    const extent = typeof holds === 'string' ? holds : `encoder to layer ${holds.encoderLayers}`;
    say(`${name.padEnd(width)}  ${sizeInWords(bytes).padStart(7)}  ${manifest.licence.padEnd(10)}  ${extent}`);
  }
}

async function get(names: string[], options: { from?: string; layers?: number }): Promise<void> {
  const { getModel, modelsWanted } = await import('../../core/base-models/get.ts');
  for (const { name, ...need } of modelsWanted(names, options.layers)) {
    await report(name, getModel(name, need, watch, options.from));
  }
}

async function copy(folder: string): Promise<void> {
  const { copyModel } = await import('../../core/base-models/get.ts');
  const models = (await modelsHere()).models.filter(({ holds }) => holds !== 'unfinished');
  if (models.length === 0) throw new Problem('there are no base models to copy. Get them with: voicekeep models get');
  for (const model of models) await report(model.name, copyModel(model, folder, watch));
}

/** One model's failure does not stop the rest. */
function report(name: string, arrival: Promise<string>): Promise<void> {
  return arrival.then(
    (folder) => say(`${name} is ready in ${folder}`),
    (error) => fail(explain(error)),
  );
}
