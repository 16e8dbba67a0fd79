import { type Command, InvalidArgumentError } from 'commander';
import type { ShelvedModel } from '../../core/base-models/shelf.ts';
import { explain, Problem } from '../../core/problem.ts';
import type { ModelChoices } from '../../core/project/project.ts';
import { enterPlace } from '../enter.ts';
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
  models
    .command('use')
    .description("show or change a project's models, with their licences")
    .argument('<project>')
    .option('--base <model>', 'the model to learn on: its name, or a folder; "" for the default')
    .option('--layer <n>', 'the layer of that model to cut after', layerCount)
    .option('--own-model <model>', 'a fine-tuned checkpoint that drafts in the app; "" for none')
    .action(use);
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

async function use(folder: string, choices: ModelChoices): Promise<void> {
  const { requireModelName } = await import('../../core/base-models/obtain.ts');
  const { modelsOf } = await import('../../core/app/needed-models.ts');
  const changes = Object.keys(choices).length > 0;
  using entered = await enterPlace(folder, {}, changes ? 'worker' : 'listener');
  for (const name of [choices.base, choices.ownModel]) if (name) requireModelName(name);
  if (changes) (await import('../../core/project/project.ts')).chooseModels(entered.project, choices);
  for (const [slot, { name, need, licence }] of Object.entries(modelsOf(entered.project.settings))) {
    say(`${slot}: ${name}${need.encoderLayers ? `, to layer ${need.encoderLayers}` : ''} (licence ${licence})`);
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
