/** Learns 10 minutes of Mboshi on each base, in a third of the usual passes: node bench/bases.ts [NAME:LAYER...] */
import { obtainModel } from '../core/base-models/obtain.ts';
import { learn } from '../core/learning/learn.ts';
import { chooseModels, openProject } from '../core/project/project.ts';
import { audioIn, newProject } from './command.ts';
import { withGivenSegments } from './scoring.ts';

const given = process.argv.slice(2);
const usual = ['facebook/w2v-bert-2.0:6', 'openai/whisper-small:6', 'facebook/wav2vec2-base-960h:6'];
const scored = audioIn('mboshi/train-c').filter((path) => /c-02/.test(path));
for (const [base, layer] of (given.length ? given : usual).map((own) => own.split(':') as [string, string])) {
  await obtainModel(base, { encoderLayers: Number(layer) });
  using project = openProject(newProject('mboshi-base', ['mboshi/train-a']));
  chooseModels(project, { base, layer: Number(layer) });
  await learn(project, { recipe: { speeds: [1], epochs: 24 } });
  const began = performance.now();
  const rates = withGivenSegments(project.folder, scored);
  console.log(`| ${base} | ${layer} | ${rates} | ${((performance.now() - began) / 1000).toFixed(0)} s |`);
}
