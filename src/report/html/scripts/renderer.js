// Draws a replay's shapes with WebGL 2. Shapes that share a mesh and a look are one instanced call.

import { HALF_VIEW } from "./orbit.js";
import { JOINT } from "./replay_data.js";
import { FRAGMENT_SHADER, TABLE_WIDTH, VERTEX_SHADER } from "./shaders.js";

const GL = globalThis.WebGL2RenderingContext;

export class Renderer {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  uniforms = new Map();

  /** @param {WebGL2RenderingContext} gl @param {import("./replay_data.js").Replay} replay */
  constructor(gl, replay) {
    this.gl = gl;
    this.replay = replay;
    this.program = gl.createProgram();
    this.addShader(GL.VERTEX_SHADER, VERTEX_SHADER);
    this.addShader(GL.FRAGMENT_SHADER, FRAGMENT_SHADER);
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, GL.LINK_STATUS))
      throw new Error(gl.getProgramInfoLog(this.program) ?? "");
    gl.useProgram(this.program);
    gl.enable(GL.DEPTH_TEST);
    gl.enable(GL.SCISSOR_TEST);
    gl.enable(GL.BLEND);
    gl.blendFunc(GL.ONE, GL.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(1, 2);
    gl.vertexAttrib4f(2, 0, 0, 0, 0);

    // WebGL wants indices in a buffer of their own.
    this.vertices = this.buffer(GL.ARRAY_BUFFER, replay.words);
    this.indices = this.buffer(GL.ELEMENT_ARRAY_BUFFER, replay.words);
    ["columns", "movers"].forEach((name, unit) => {
      gl.activeTexture(GL.TEXTURE0 + unit);
      gl.bindTexture(GL.TEXTURE_2D, gl.createTexture());
      for (const filter of [GL.TEXTURE_MIN_FILTER, GL.TEXTURE_MAG_FILTER])
        gl.texParameteri(GL.TEXTURE_2D, filter, GL.NEAREST);
      gl.uniform1i(this.uniform(name), unit);
    });
    const movers = new Float32Array((3 * replay.joints.length) / JOINT);
    for (let joint = 0; 3 * joint < movers.length; joint++) movers[3 * joint] = replay.moverOf(joint);
    this.fillTable(1, movers);
    this.batches = this.batch(replay.data.shapes);
  }

  /** @param {number} kind @param {string} source */
  addShader(kind, source) {
    const shader = /** @type {WebGLShader} */ (this.gl.createShader(kind));
    this.gl.shaderSource(shader, source);
    this.gl.compileShader(shader);
    this.gl.attachShader(this.program, shader);
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.uniforms.has(name)) this.uniforms.set(name, this.gl.getUniformLocation(this.program, name));
    return this.uniforms.get(name) ?? null;
  }

  /** @param {number} target @param {ArrayBuffer} data */
  buffer(target, data) {
    const buffer = this.gl.createBuffer();
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, data, GL.STATIC_DRAW);
    return buffer;
  }

  /** @param {number} unit @param {Float32Array} numbers Three for each texel. */
  fillTable(unit, numbers) {
    const height = Math.ceil(numbers.length / (3 * TABLE_WIDTH)) || 1;
    const padded = new Float32Array(3 * TABLE_WIDTH * height);
    padded.set(numbers);
    this.gl.activeTexture(GL.TEXTURE0 + unit);
    this.gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGB32F, TABLE_WIDTH, height, 0, GL.RGB, GL.FLOAT, padded);
  }

  /** @param {number} index @param {number} size @param {number} stride @param {number} start Both in floats. */
  attribute(index, size, stride, start, divisor = 0) {
    this.gl.enableVertexAttribArray(index);
    this.gl.vertexAttribPointer(index, size, GL.FLOAT, false, 4 * stride, 4 * start);
    this.gl.vertexAttribDivisor(index, divisor);
  }

  /** @param {Shape[]} shapes @returns {Batch[]} */
  batch(shapes) {
    const { gl, replay } = this;
    const looks = (/** @type {Shape} */ shape) => ({
      layer: shape.layer,
      side: shape.side,
      moves: replay.moves(shape),
      isClear: shape.color[3] < 255,
    });
    const alike = Map.groupBy(shapes, (shape) => [shape.mesh, ...Object.values(looks(shape))].join());
    return [...alike.values()].map((members) => {
      const [mesh, array] = [replay.data.meshes[members[0].mesh], gl.createVertexArray()];
      gl.bindVertexArray(array);
      gl.bindBuffer(GL.ELEMENT_ARRAY_BUFFER, this.indices);
      gl.bindBuffer(GL.ARRAY_BUFFER, this.vertices);
      this.attribute(0, 3, 3, mesh.start);
      const skin = mesh.start + 3 * mesh.vertices + mesh.indices;
      if (mesh.is_skinned) [1, 2].forEach((index) => this.attribute(index, 4, 8, skin + 4 * (index - 1)));
      const instances = members.flatMap(({ joints, color }) => [...joints, ...color.map((level) => level / 255)]);
      this.buffer(GL.ARRAY_BUFFER, new Float32Array(instances).buffer);
      this.attribute(3, 2, 6, 0, 1);
      this.attribute(4, 4, 6, 2, 1);
      return { ...looks(members[0]), mesh, array, count: members.length };
    });
  }

  /**
   * Clears a part of the canvas, and looks into it.
   * @param {import("./orbit.js").Orbit} orbit @param {number} left @param {number} width In pixels.
   */
  startPane(orbit, left, width) {
    const [{ gl }, height] = [this, this.gl.drawingBufferHeight];
    gl.viewport(left, 0, width, height);
    gl.scissor(left, 0, width, height);
    gl.depthMask(true);
    gl.clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT);
    const scale = Math.min(width, height) / HALF_VIEW;
    gl.uniform3fv(this.uniform("eye"), orbit.eye());
    gl.uniformMatrix3fv(this.uniform("axes"), false, orbit.axes().flat());
    gl.uniform3f(this.uniform("lens"), scale / width, scale / height, orbit.distance / 25);
    gl.uniform1f(this.uniform("grid"), 10 ** Math.round(Math.log10(orbit.distance / 8)));
  }

  /** @param {Float32Array} placed Each joint's transform. */
  pose(placed) {
    this.fillTable(0, placed);
  }

  /** @param {number} mover @param {number[]} color */
  highlight(mover, color) {
    this.gl.uniform1f(this.uniform("selected"), mover);
    this.gl.uniform3fv(this.uniform("accent"), color);
  }

  /** @param {(batch: Batch) => boolean} isDrawn @param {Look} look */
  draw(isDrawn, { tint = [0, 0, 0, 0], isGhost = false, isOnTop = false, picks = false } = {}) {
    const { gl } = this;
    gl.uniform4fv(this.uniform("tint"), tint);
    gl.uniform1i(this.uniform("picks"), Number(picks));
    // Where a ghost lies just on the run, it does not show.
    if (isGhost) gl.enable(GL.POLYGON_OFFSET_FILL);
    else gl.disable(GL.POLYGON_OFFSET_FILL);
    for (const { mesh, array, count, layer, isClear } of this.batches.filter(isDrawn)) {
      gl.bindVertexArray(array);
      gl.uniform1i(this.uniform("is_lit"), Number(mesh.corners === 3));
      gl.depthMask(picks || (!isGhost && !isClear));
      gl.depthFunc(isOnTop || layer === "skeleton" ? GL.ALWAYS : layer === "collider" ? GL.LEQUAL : GL.LESS);
      const start = 4 * (mesh.start + 3 * mesh.vertices);
      if (mesh.corners === 3) gl.drawElementsInstanced(GL.TRIANGLES, mesh.indices, GL.UNSIGNED_INT, start, count);
      else gl.drawArraysInstanced(mesh.corners === 2 ? GL.LINES : GL.POINTS, 0, mesh.vertices, count);
    }
  }

  /** After a draw that picks: the mover at a pixel, counted from the top left, or -1. @param {Point} pixel */
  moverAt([x, y]) {
    const [{ gl }, id] = [this, new Uint8Array(4)];
    gl.readPixels(x, gl.drawingBufferHeight - 1 - y, 1, 1, GL.RGBA, GL.UNSIGNED_BYTE, id);
    return id[0] + (id[1] << 8) + (id[2] << 16) - 1;
  }
}
