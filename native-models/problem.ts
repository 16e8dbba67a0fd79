/** A failure that is not a fault in Voicekeep. Its message is one line: what happened, to which file, what to do. */
export class Problem extends Error {
  override name = 'Problem';
}
