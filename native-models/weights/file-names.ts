export const isSafetensors = (file: string) => file.endsWith('.safetensors');
/** A trainer's folder also has such files as optimizer.pt and training_args.bin, which are not the model. */
const isTorch = (file: string) => /^(pytorch_model[\w-]*\.bin|omniASR[\w-]*\.pt)$/.test(file);

export const isWeights = (file: string) => !file.startsWith('.') && (isSafetensors(file) || isTorch(file));

/** Of a model's files, those with its weights: the safetensors, if it has both kinds. */
export function weightsAmong(files: string[]): string[] {
  const all = files.filter(isWeights).sort();
  return all.some(isSafetensors) ? all.filter(isSafetensors) : all;
}
