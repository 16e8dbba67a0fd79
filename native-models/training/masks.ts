import type { Feeds } from '../graph/runtime.ts';
import { any, constant, type DataType, input, type Tensor } from '../graph/tensor.ts';
import { Random } from './random.ts';

const dropoutPatterns = 512;

/** The runtime's own dropout is slow and cannot be resumed, so the masks come from the feeds. */
export function masks(hidden: number, dropped: number) {
  const draw = (random: Random, share: number) => (random.next() < share ? 0 : 1 / (1 - share));
  const tableRandom = new Random(0);
  const table = Float32Array.from({ length: dropoutPatterns * hidden }, () => draw(tableRandom, dropped));
  const patterns = constant(table, [dropoutPatterns, hidden]);
  const wanted: ((frames: number, random: Random) => Feeds[string])[] = [];
  const fed = (shape: number[], type: DataType, make: (typeof wanted)[number]) =>
    input(`mask${wanted.push(make) - 1}`, shape, type);
  return {
    /** Each frame picks one of a table of patterns. */
    dropout(x: Tensor) {
      const rows = fed([any], 'int32', (frames, random) => ({
        data: new Int32Array(frames).map(() => random.below(dropoutPatterns)),
        shape: [frames],
      }));
      return x.mul(patterns.rows(rows));
    },
    thin(x: Tensor, share: number) {
      const shape = [x.width];
      return x.mul(
        fed(shape, 'float32', (_, random) => ({
          data: new Float32Array(x.width).map(() => draw(random, share)),
          shape,
        })),
      );
    },
    feeds: (frames: number, random: Random): Feeds =>
      Object.fromEntries(wanted.map((make, i) => [`mask${i}`, make(frames, random)])),
  };
}
