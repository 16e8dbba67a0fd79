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

/** [rows, columns] floats → [columns, rows] integers. */
export function quantiseTransposed(matrix: Float32Array, rows: number): Int8Array {
  const columns = matrix.length / rows;
  const scales = rowScales(matrix, rows);
  const result = new Int8Array(matrix.length);
  for (let first = 0; first < rows; first += tile) {
    const last = Math.min(rows, first + tile);
    for (let column = 0; column < columns; column++) {
      for (let row = first; row < last; row++) {
        result[column * rows + row] = Math.floor(matrix[row * columns + column]! / scales[row]! + 0.5);
      }
    }
  }
  return result;
}

/** [rows, columns] → [columns, rows] */
export function transposed(matrix: Float32Array, rows: number): Float32Array {
  const columns = matrix.length / rows;
  const result = new Float32Array(matrix.length);
  for (let first = 0; first < rows; first += tile) {
    const last = Math.min(rows, first + tile);
    for (let column = 0; column < columns; column++) {
      for (let row = first; row < last; row++) result[column * rows + row] = matrix[row * columns + column]!;
    }
  }
  return result;
}
