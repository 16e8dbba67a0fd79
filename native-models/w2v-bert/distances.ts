import { any, apply, concat, integers, type Tensor } from '../graph/tensor.ts';

const isPositive = (x: Tensor) => x.atLeast(0).atMost(1).cast('float32');

/**
 * For a sequence like `x`: spreads [heads, queries, distances] to [heads, queries, keys], by how far each key lies
 * from its query, from `left` before to `right` after. Keys further off count as that far.
 */
export function byDistance(x: Tensor, heads: number, left: number, right: number): (scores: Tensor) => Tensor {
  const frames = x.lengths(0, 1);
  const positions = apply('Range', [integers([0], []), frames.reshape(), integers([1], [])], [any]);
  const queries = positions.reshape(any, 1);
  const offsets = positions.reshape(1, any).sub(queries);
  const forHeads = (indices: Tensor) =>
    apply(
      'Expand',
      [indices.cast('int32'), concat(0, [integers([heads]), indices.lengths()])],
      [heads, ...indices.shape],
    );
  const distances = forHeads(offsets.atLeast(-left).atMost(right).add(left));

  // The gradient gathers too. Scattering it is slow, and on a GPU adds in no fixed order.
  const near = queries.add(integers(Array.from({ length: left + 1 + right }, (_, i) => i - left)));
  const keys = forHeads(near.atLeast(0).atMost(frames.sub(1)));
  const exists = isPositive(near.add(1)).mul(isPositive(frames.sub(near)));
  const [before, after] = [isPositive(offsets.mul(-1).sub(left)), isPositive(offsets.sub(right))];
  const slope = (g: Tensor) =>
    apply('GatherElements', [g, keys], keys.shape, { axis: 2 })
      .mul(exists)
      .add(
        g
          .mul(before)
          .sum([2])
          .pad(2, 0, left + right),
      )
      .add(
        g
          .mul(after)
          .sum([2])
          .pad(2, left + right, 0),
      );
  return (scores) => apply('GatherElements', [scores, distances], distances.shape, { axis: 2 }, slope);
}
