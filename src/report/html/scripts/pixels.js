// The exact values of a frame's pixels, which `detail.rs` packs. No canvas is read: a browser may forbid or blur that.

/** @param {Packed | null} packed @param {Pixels | null} base @returns {Promise<Pixels | null>} */
async function unpacked(packed, base) {
  if (!packed) return null;
  const text = atob(packed.data);
  const deflated = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (packed.has_base && base) for (let at = 0; at < bytes.length; at++) bytes[at] += base.bytes[at];
  else for (let at = 4; at < bytes.length; at++) bytes[at] += bytes[at - 4];
  return { width: packed.width, height: packed.height, bytes };
}

/** @param {Detail | null} detail @param {string} id @returns {Promise<Values | null>} */
export async function valuesOf(detail, id) {
  const frame = detail?.frames.find((frame) => frame.id === id);
  if (!frame) return null;
  try {
    const expected = await unpacked(frame.expected, null);
    return { expected, actual: await unpacked(frame.actual, expected) };
  } catch {
    return null;
  }
}

/** RGBA, or null outside the image. @param {Pixels | null | undefined} pixels @param {Point} point */
export function valueAt(pixels, [x, y]) {
  if (!pixels || x < 0 || y < 0 || x >= pixels.width || y >= pixels.height) return null;
  const at = 4 * (y * pixels.width + x);
  return [...pixels.bytes.subarray(at, at + 4)];
}

/** The first pixel that differs most, and the corners of all that differ. @param {Values} values */
export function changesIn({ expected, actual }) {
  if (!expected || !actual || expected.width !== actual.width || expected.height !== actual.height) return null;
  /** @type {{levels: number, worst: Point, from: Point, to: Point}} */
  const found = { levels: 0, worst: [0, 0], from: [Infinity, Infinity], to: [0, 0] };
  for (let at = 0; at < actual.bytes.length; at++) {
    const levels = Math.abs(actual.bytes[at] - expected.bytes[at]);
    if (levels === 0) continue;
    const [x, y] = [(at >> 2) % actual.width, Math.floor((at >> 2) / actual.width)];
    if (levels > found.levels) [found.levels, found.worst] = [levels, [x, y]];
    found.from[0] = Math.min(found.from[0], x);
    found.from[1] = Math.min(found.from[1], y);
    found.to[0] = Math.max(found.to[0], x + 1);
    found.to[1] = y + 1;
  }
  return found.levels > 0 ? found : null;
}
