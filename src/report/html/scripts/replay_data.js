// What `replay.js` in a scenario's folder holds: shapes, and the poses of both sides. `src/replay` packs it.

import { ballAround, matrixOf, multiply, transformPoint } from "./matrix.js";
import { inflated } from "./pixels.js";

/** How many numbers each has. */
export const [POSE, MATRIX, JOINT] = [7, 12, 14];

/** @param {string} text */
async function unpackedWords(text) {
  const bytes = await inflated(text);
  const count = bytes.length / 4;
  const words = new Int32Array(count);
  for (let at = 0; at < count; at++) {
    const word = bytes[at] | (bytes[at + count] << 8) | (bytes[at + 2 * count] << 16) | (bytes[at + 3 * count] << 24);
    words[at] = (word >>> 1) ^ -(word & 1);
  }
  return words;
}

/** @param {ReplayData["samples"]} samples */
async function unpackedRows({ rows, width, has_golden: hasGolden }) {
  const [words, length] = [await unpackedWords(rows), hasGolden ? 2 * width : width];
  for (let pass = 0; pass < 2; pass++) for (let at = length; at < words.length; at++) words[at] += words[at - length];
  for (let row = 0; hasGolden && row < words.length; row += length) {
    for (let at = row; at < row + width; at++) words[at + width] += words[at];
  }
  return new Float32Array(words.buffer);
}

export class Replay {
  /** @param {ReplayData} data */
  static async unpack(data) {
    const [words, joints] = await Promise.all([data.words, data.joints].map(unpackedWords));
    return new Replay(data, words.buffer, new Float32Array(joints.buffer), await unpackedRows(data.samples));
  }

  /** @param {ReplayData} data @param {ArrayBuffer} words @param {Float32Array} joints @param {Float32Array} rows */
  constructor(data, words, joints, rows) {
    this.data = data;
    this.words = words;
    this.joints = joints;
    this.rows = rows;
    this.steps = data.samples.steps;
    this.lastStep = this.steps[this.steps.length - 1];
    this.moverNamed = new Map(data.movers.map(({ name }, index) => [name, index]));
    /** Whether the golden's side has anything of its own to show. */
    this.hasGhost = data.samples.has_golden || data.shapes.some(({ side }) => side === "expected");
  }

  /** Where one side of a sample starts in `rows`. @param {number} sample @param {Side} side */
  rowOf(sample, side) {
    const { width, has_golden: hasGolden } = this.data.samples;
    return hasGolden ? (2 * sample + Number(side === "expected")) * width : sample * width;
  }

  /** NaN where it is not there. @param {number} mover @param {number} sample @param {Side} side */
  poseOf(mover, sample, side) {
    const at = this.rowOf(sample, side) + POSE * mover;
    return [...this.rows.subarray(at, at + POSE)];
  }

  /** The last sample that is not after a step, the next one, and how far the step lies towards that. @param {number} step */
  around(step) {
    const from = Math.max(
      this.steps.findLastIndex((other) => other <= step),
      0,
    );
    const share = (step - this.steps[from]) / (this.steps[from + 1] - this.steps[from]);
    return share > 0 ? [from, from + 1, share] : [from, from, 0];
  }

  /** @param {number} slot @param {number[]} around @param {Side} side */
  slotAt(slot, [from, to, share], side) {
    const { bodies, movers } = this.data;
    if (slot === 0) return matrixOf([0, 0, 0, 0, 0, 0, 1]);
    if (slot <= bodies) {
      const [a, b] = [this.poseOf(slot - 1, from, side), this.poseOf(slot - 1, to, side)];
      const sign = a[3] * b[3] + a[4] * b[4] + a[5] * b[5] + a[6] * b[6] < 0 ? -1 : 1;
      return matrixOf(a.map((own, at) => own + share * ((at < 3 ? b[at] : sign * b[at]) - own)));
    }
    const within = POSE * movers.length + MATRIX * (slot - 1 - bodies);
    const [a, b] = [this.rowOf(from, side) + within, this.rowOf(to, side) + within];
    return Array.from(
      { length: MATRIX },
      (_, at) => this.rows[a + at] + share * (this.rows[b + at] - this.rows[a + at]),
    );
  }

  /** Every joint's transform to the world. @param {number} step @param {Side} side */
  placedJoints(step, side) {
    const { bodies, movers, samples } = this.data;
    const [around, count] = [this.around(step), this.joints.length / JOINT];
    const slots = new Float32Array(MATRIX * (1 + bodies) + samples.width - POSE * movers.length);
    for (let at = 0; at < slots.length; at += MATRIX) slots.set(this.slotAt(at / MATRIX, around, side), at);
    const placed = new Float32Array(MATRIX * count);
    for (let joint = 0; joint < count; joint++) {
      multiply(placed, MATRIX * joint, slots, MATRIX * this.joints[JOINT * joint], this.joints, JOINT * joint + 2);
    }
    return placed;
  }

  /** Where a body or bone is in the world. @param {number} mover @param {number[]} around @param {Side} side */
  placeOf(mover, around, side) {
    const at = JOINT * this.data.movers[mover].joint;
    return transformPoint(this.slotAt(this.joints[at], around, side), 0, this.joints.subarray(at + 11, at + JOINT));
  }

  /** Whether a shape moves at all. @param {Shape} shape */
  moves({ joints: [first, count] }) {
    return count > 1 || this.joints[JOINT * first] !== 0;
  }

  /** The body or track that a joint's vertices stand for, or -1. @param {number} joint */
  moverOf(joint) {
    return this.joints[JOINT * joint + 1];
  }

  /** Around some shapes on both sides, by a few of their vertices. @param {Shape[]} shapes @param {number} step */
  ballOf(shapes, step) {
    const placed = { expected: this.placedJoints(step, "expected"), actual: this.placedJoints(step, "actual") };
    const floats = new Float32Array(this.words);
    /** @type {Vector[]} */
    const points = [];
    for (const { mesh, side, joints } of shapes) {
      const { start, vertices, indices, is_skinned: isSkinned } = this.data.meshes[mesh];
      const every = Math.ceil(vertices / Math.max(4096 / shapes.length, 8));
      for (let vertex = 0; vertex < vertices; vertex += every) {
        const own = isSkinned ? floats[start + 3 * vertices + indices + 8 * vertex] : joints[1] - 1;
        const point = floats.subarray(start + 3 * vertex, start + 3 * vertex + 3);
        points.push(transformPoint(placed[side ?? "actual"], MATRIX * (joints[0] + own), point));
      }
    }
    return ballAround(points);
  }
}

/** That of a track or a particle. @param {string} mover */
export const entityOf = (mover) => mover.replace(/::.*|@\d+$/s, "");
