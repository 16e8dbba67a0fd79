/** Without VNNI, x86 adds pairs of u8 × s8 products in 16 bits, which saturates unless weights keep to 7 bits. */
const largest = 63;
/** Keeps transposed writes in cache. */
const tile = 64;

/** One scale for each row of a [rows, columns] matrix. */
export function rowScales(matrix: Float32Array, rows: number): Float32Array {
  const columns = matrix.length / rows;
  return Float32Array.from({ length: rows }, (_, row) => {
    let peak = 0;
    for (let i = row * columns; i < (row + 1) * columns; i++) peak = Math.max(peak, Math.abs(matrix[i]!));
    return peak / largest || 1;
  });
}

/** Each row as whole numbers of its scale. */
export function quantise(matrix: Float32Array, scales: Float32Array): Int8Array {
  const columns = matrix.length / scales.length;
  const levels = new Int8Array(matrix.length);
  scales.forEach((scale, row) => {
    for (let i = row * columns; i < (row + 1) * columns; i++) levels[i] = Math.floor(matrix[i]! / scale + 0.5);
  });
  return levels;
}

/** Quantising the result again gives the very same levels and scales. */
export function dequantise(levels: Int8Array, scales: Float32Array): Float32Array {
  const columns = levels.length / scales.length;
  const matrix = new Float32Array(levels.length);
  scales.forEach((scale, row) => {
    for (let i = row * columns; i < (row + 1) * columns; i++) matrix[i] = levels[i]! * scale;
  });
  return matrix;
}

/** [rows, columns] floats → [columns, rows] integers. */
export function quantiseTransposed(matrix: Float32Array, rows: number): Int8Array {
  return transposed(quantise(matrix, rowScales(matrix, rows)), rows);
}

/** [rows, columns] → [columns, rows] */
export function transposed<T extends Float32Array | Int8Array>(matrix: T, rows: number): T {
  const columns = matrix.length / rows;
  const result = matrix.slice() as T;
  for (let first = 0; first < rows; first += tile) {
    const last = Math.min(rows, first + tile);
    for (let column = 0; column < columns; column++) {
      for (let row = first; row < last; row++) result[column * rows + row] = matrix[row * columns + column]!;
    }
  }
  return result;
}
