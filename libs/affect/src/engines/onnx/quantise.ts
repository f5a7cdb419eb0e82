import type { Weight } from '../../model/manifest.js';

/**
 * Rounds a matrix to int8, with a scale for each column. Processors without VNNI add the products of each two
 * neighbouring rows in 16 bits, which would saturate, so the scale keeps the sum of such a pair within int8 too.
 */
export function quantiseColumns({ shape, data }: Weight): { levels: Int8Array; scales: Float32Array } {
  const [rows, columns] = shape as [number, number];
  const levels = new Int8Array(data.length);
  const scales = new Float32Array(columns);
  for (let column = 0; column < columns; column++) {
    let largest = 0;
    for (let row = 0; row < rows; row += 2) {
      const first = data[row * columns + column]!;
      const second = row + 1 < rows ? data[(row + 1) * columns + column]! : 0;
      largest = Math.max(largest, Math.abs(first), Math.abs(second), Math.abs(first + second));
    }
    const scale = (scales[column] = largest / 127 || 1);
    for (let at = column; at < data.length; at += columns) levels[at] = Math.round(data[at]! / scale);
  }
  return { levels, scales };
}
