/** Damages a file as disks, editors and other programs do. The same seed does the same damage. */
import { Random } from '../../native-models/training/random.ts';

const extremes = ['00000000', 'ffffffff', '7fffffff', 'ffffff7f', '00000080', '01000000', '00000001', '0000ffff'];
const numbers = ['0', '-1', '1e308', '4294967296', '99999999999999999999', '0.0000001', 'NaN', '', '1,5', '٣'];
const tokens = [
  ...'"<>&,;\t\n\r /_[]{}:\0\u0301\ufeff',
  '-->',
  '<v ',
  '</',
  ']]>',
  '&#0;',
  '__proto__',
  'constructor',
  '😀',
];

/** Long enough for work that grows as its square to take many seconds. */
const stretchBytes = 200_000;

export function mutate(original: Uint8Array, seed: number, { inPlace = false } = {}): Buffer {
  const random = new Random(seed);
  const below = (limit: number) => random.below(limit);
  const oneOf = <T>(all: T[]) => all[below(all.length)]!;
  let bytes = Buffer.from(original);
  for (let left = 1 + below(3); left > 0 && bytes.length; left--) {
    // Headers are at the start, and indexes often at the end.
    const near = below(Math.min(bytes.length, 600));
    const at = oneOf([near, bytes.length - 1 - near, below(bytes.length), below(bytes.length)]);
    const end = Math.min(bytes.length, at + 1 + below(2 ** below(10)));
    const put = (middle: Uint8Array | string, from = at, to = from) =>
      Buffer.concat([bytes.subarray(0, from), Buffer.from(middle), bytes.subarray(to)]);
    const stretched = (part: Uint8Array | string) => put(Buffer.alloc(stretchBytes, part));
    const keepingPlaces = [
      () => bytes.fill(bytes[at]! ^ (1 << below(8)), at, at + 1),
      () => bytes.fill(oneOf([0, 0xff, below(256)]), at, end),
      () => bytes.fill(oneOf(extremes), at, Math.min(bytes.length, at + 4), 'hex'),
    ];
    const shifting = [
      () => put('', at, end),
      () => put(bytes.subarray(at, end), below(bytes.length)),
      () => put(oneOf(tokens)),
      () => {
        const found = /\d+/.exec(bytes.toString('latin1', at));
        return found ? put(oneOf(numbers), at + found.index, at + found.index + found[0].length) : bytes;
      },
      () =>
        oneOf([
          () => bytes.subarray(0, at),
          () => stretched(bytes.subarray(at, end)),
          () => stretched(oneOf(tokens)),
        ])(),
    ];
    bytes = oneOf(inPlace ? keepingPlaces : [...keepingPlaces, ...shifting])();
  }
  return bytes;
}
