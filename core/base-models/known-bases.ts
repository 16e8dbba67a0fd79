/** The bases that the app offers, with the licences on their model cards. Each is cut about the middle, but the default. */
export const knownBases = [
  { name: 'facebook/w2v-bert-2.0', layer: 6, licence: 'mit' },
  { name: 'openai/whisper-small', layer: 6, licence: 'apache-2.0' },
  { name: 'facebook/wav2vec2-xls-r-300m', layer: 14, licence: 'apache-2.0' },
  { name: 'facebook/wav2vec2-large-xlsr-53', layer: 14, licence: 'apache-2.0' },
  { name: 'facebook/mms-300m', layer: 14, licence: 'cc-by-nc-4.0' },
  { name: 'facebook/omniASR-W2V-300M', layer: 14, licence: 'apache-2.0' },
];
