/** What stands for a speaker in a transcript until a person gives the name. A guess at the name is never a name. */
export const voiceLabel = (number: number, soundsLike?: string) =>
  `Voice ${number}${soundsLike ? ` (${soundsLike}?)` : ''}`;

export const isVoiceLabel = (speaker: string) => /^Voice \d+( \(.*\?\))?$/s.test(speaker);
