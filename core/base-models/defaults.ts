export const defaultCommunityBase = { name: 'facebook/w2v-bert-2.0', encoderLayers: 6 };
export const defaultContactModel = { name: 'openai/whisper-small' };
