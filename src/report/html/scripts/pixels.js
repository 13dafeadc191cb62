// The exact values of a frame's pixels, which `detail.rs` packs. No canvas is read: a browser may forbid or blur that.

/** @param {string} base64 */
export async function inflated(base64) {
  const text = atob(base64);
  const deflated = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Packed | null} packed @param {Pixels | null} base @returns {Promise<Pixels | null>} */
async function unpacked(packed, base) {
  if (!packed) return null;
  const bytes = await inflated(packed.data);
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

/** Of all the change, so much may lie beyond each edge, or one stray pixel would make the whole frame the place. */
const STRAY_SHARE = 0.02;

/** From where to where the bulk of them lies. @param {Float64Array} amounts */
function bulk(amounts) {
  const stray = STRAY_SHARE * amounts.reduce((sum, amount) => sum + amount);
  let [before, after] = [0, 0];
  return [
    amounts.findIndex((amount) => (before += amount) > stray),
    amounts.findLastIndex((amount) => (after += amount) > stray) + 1,
  ];
}

/**
 * The first pixel that differs most, and the corners of the place that differs.
 * @param {Values} values @returns {{worst: Point, from: Point, to: Point} | null}
 */
export function changesIn({ expected, actual }) {
  if (!expected || !actual || expected.width !== actual.width || expected.height !== actual.height) return null;
  const [columns, rows] = [new Float64Array(actual.width), new Float64Array(actual.height)];
  let [most, worst] = [0, /** @type {Point | null} */ (null)];
  for (let at = 0; at < actual.bytes.length; at++) {
    const levels = Math.abs(actual.bytes[at] - expected.bytes[at]);
    if (levels === 0) continue;
    const x = (at >> 2) % actual.width;
    const y = Math.floor((at >> 2) / actual.width);
    if (levels > most) [most, worst] = [levels, [x, y]];
    columns[x] += levels;
    rows[y] += levels;
  }
  const [[left, right], [top, bottom]] = [bulk(columns), bulk(rows)];
  return worst && { worst, from: [left, top], to: [right, bottom] };
}
