/**
 * The closest notes to a text often share something that says little: a language, a name, a manner of speaking.
 * So they are compared again in a space where each direction counts the less, the more of them point that way
 * (a whitening by their own covariance, computed on their Gram matrix).
 */
import { dot } from "./vectors.ts";

/** The larger, the more it stays a plain cosine. */
const RIDGE = 4;

/** Gives the cosine of a vector with each of `rivals` in that space. All have length 1. */
export function contrastAmong(rivals: Float32Array[]): (vector: Float32Array) => Float32Array {
  const gram = rivals.map(() => new Float32Array(rivals.length));
  for (const [i, row] of gram.entries()) {
    for (let j = 0; j < i; j++) row[j] = gram[j][i] = dot(rivals[i], rivals[j]);
    row[i] = 1 + RIDGE;
  }
  invert(gram);
  return (vector) => {
    const cosines = Float32Array.from(rivals, (rival) => dot(rival, vector));
    const weights = Float32Array.from(gram, (row) => dot(row, cosines));
    const unexplained = 1 - dot(weights, cosines);
    return weights.map((weight, i) => weight * Math.sqrt(RIDGE / ((1 - RIDGE * gram[i][i]) * unexplained)));
  };
}

/** Gauss-Jordan in place. A Gram matrix with a ridge needs no pivoting. */
function invert(matrix: Float32Array[]): void {
  for (const [at, pivotRow] of matrix.entries()) {
    const pivot = pivotRow[at];
    pivotRow[at] = 1;
    for (let j = 0; j < pivotRow.length; j++) pivotRow[j] /= pivot;
    for (const row of matrix) {
      if (row === pivotRow) continue;
      const factor = row[at];
      row[at] = 0;
      for (let j = 0; j < row.length; j++) row[j] -= factor * pivotRow[j];
    }
  }
}
