import { windowFrames } from './network.ts';

/**
 * The frame at which each token starts: the best monotonic path through the timing heads' attention.
 * Each entry of `attention` is one token's [heads, window frames].
 */
export function tokenStarts(attention: Float32Array[], frames: number): number[] {
  const tokens = attention.length;
  const heads = (attention[0]?.length ?? 0) / windowFrames;
  const cost = new Float32Array(tokens * frames);
  for (let head = 0; head < heads; head++) {
    for (let frame = 0, at = head * windowFrames; frame < frames; frame++, at++) {
      let [sum, squares] = [0, 0];
      for (const weights of attention) {
        sum += weights[at]!;
        squares += weights[at]! ** 2;
      }
      const mean = sum / tokens;
      const deviation = Math.sqrt(Math.max(1e-20, squares / tokens - mean ** 2));
      for (let token = 0; token < tokens; token++)
        cost[token * frames + frame]! -= (attention[token]![at]! - mean) / deviation;
    }
  }

  const total = (token: number, frame: number) => (token < 0 || frame < 0 ? Infinity : cost[token * frames + frame]!);
  for (let token = 0; token < tokens; token++) {
    for (let frame = token ? 0 : 1; frame < frames; frame++) {
      cost[token * frames + frame]! += Math.min(
        total(token - 1, frame - 1),
        total(token - 1, frame),
        total(token, frame - 1),
      );
    }
  }
  const starts = new Array<number>(tokens).fill(0);
  for (let [token, frame] = [tokens - 1, frames - 1]; token > 0;) {
    starts[token] = frame;
    const [both, up, left] = [total(token - 1, frame - 1), total(token - 1, frame), total(token, frame - 1)];
    if (Math.min(both, up) <= left) token--;
    if (Math.min(both, left) <= up) frame--;
  }
  return starts;
}
