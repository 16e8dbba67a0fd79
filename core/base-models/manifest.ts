/** A manifest says which files make up a base model, and what their checksums are. */
import { isWeights } from '../../native-models/weights/file-names.ts';
import catalogue from './catalogue.json' with { type: 'json' };

export interface ModelFile {
  name: string;
  bytes: number;
  /** In hex: a SHA-256, or Git's 40-digit blob id, which is all the hub has for small files. */
  checksum: string;
}

export interface Manifest {
  revision: string;
  licence: string;
  /** True when the weights are kept in groups, each cut from the publisher's one file. */
  grouped?: boolean;
  files: ModelFile[];
}

export interface Need {
  /** Only the encoder's stem and this many of its layers. Without it, the whole model. */
  encoderLayers?: number;
}

export const configFile = 'config.json';
const preprocessorFile = 'preprocessor_config.json';
/** Beside the config and the weights: what a Whisper needs in order to write, and what a wav2vec2 does. */
export function otherFiles(config: string): string[] {
  const own = /"model_type"\s*:\s*"wav2vec2"/.test(config)
    ? [preprocessorFile]
    : ['generation_config.json', 'tokenizer.json'];
  return [...own, 'vocab.json', 'tokenizer_config.json'];
}
export const weightsFile = 'model.safetensors';

export function pinnedManifest(name: string): Manifest | undefined {
  return (catalogue as Record<string, Manifest>)[name];
}

/** The file that a tensor is kept in when the weights are grouped. */
export function groupOf(tensor: string): string {
  const layer = /^(?:model\.)?encoder\.layers\.(\d+)\./.exec(tensor)?.[1];
  if (layer) return `layer-${layer}.safetensors`;
  return /^(feature_projection|model\.encoder)\./.test(tensor) ? 'stem.safetensors' : 'rest.safetensors';
}

export function filesNeeded({ files, grouped }: Manifest, { encoderLayers }: Need): ModelFile[] {
  if (encoderLayers === undefined) return files;
  return files.filter(({ name }) => {
    if (!isWeights(name)) return name === configFile || name === preprocessorFile;
    return !grouped || name === 'stem.safetensors' || Number(/^layer-(\d+)/.exec(name)?.[1]) < encoderLayers;
  });
}

export function totalBytes(files: { bytes: number }[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

export function sizeInWords(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
}
