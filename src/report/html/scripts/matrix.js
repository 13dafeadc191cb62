// Vectors, and transforms as the 12 numbers of their columns.

/** @param {Vector} a @param {Vector} b @returns {Vector} */
export const addScaled = (a, b, times = 1) => [a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]];

/** @param {Vector} a @param {Vector} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {ArrayLike<number>} m @param {number} at Where it starts. @param {ArrayLike<number>} point @returns {Vector} */
export function transformPoint(m, at, point) {
  const along = (/** @type {number} */ axis) =>
    m[at + axis] * point[0] + m[at + 3 + axis] * point[1] + m[at + 6 + axis] * point[2] + m[at + 9 + axis];
  return [along(0), along(1), along(2)];
}

/** @param {Float32Array} out @param {number} to @param {Float32Array} a @param {number} i @param {Float32Array} b @param {number} j */
export function multiply(out, to, a, i, b, j) {
  for (let column = 0; column < 12; column += 3) {
    const [x, y, z] = [b[j + column], b[j + column + 1], b[j + column + 2]];
    for (let row = 0; row < 3; row++) {
      const moved = column === 9 ? a[i + 9 + row] : 0;
      out[to + column + row] = a[i + row] * x + a[i + 3 + row] * y + a[i + 6 + row] * z + moved;
    }
  }
}

/** The columns of a pose, whose quaternion may have any length. @param {number[]} pose */
export function matrixOf([px, py, pz, x, y, z, w]) {
  const s = 2 / (x * x + y * y + z * z + w * w);
  return [
    ...[1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)],
    ...[s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)],
    ...[s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)],
    ...[px, py, pz],
  ];
}

/** A ball around the points that are finite. Null if none is. @param {Vector[]} points @returns {Ball | null} */
export function ballAround(points) {
  const finite = points.filter((point) => point.every(Number.isFinite));
  if (finite.length === 0) return null;
  const [least, most] = [Math.min, Math.max].map(
    (pick) =>
      /** @type {Vector} */ ([0, 1, 2].map((axis) => finite.reduce((all, at) => pick(all, at[axis]), finite[0][axis]))),
  );
  const size = addScaled(most, least, -1);
  return { centre: addScaled(least, size, 0.5), radius: Math.hypot(...size) / 2 };
}
