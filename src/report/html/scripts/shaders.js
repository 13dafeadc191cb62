// The replay's one pair of shaders. Every shape is a skin: a rigid one has a single joint.

/** Of the textures that hold the joints, in texels. */
export const TABLE_WIDTH = 2048;

export const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 joints;
layout(location = 2) in vec4 weights;
// For each instance: its first joint, how many it has, and its colour.
layout(location = 3) in vec2 range;
layout(location = 4) in vec4 own_color;
uniform highp sampler2D columns;
uniform highp sampler2D movers;
uniform vec3 eye;
uniform mat3 axes;
// The scale across and up, and the near plane.
uniform vec3 lens;
out vec3 from_eye;
flat out vec4 color;
flat out float mover;

vec3 texel(highp sampler2D table, float index) {
  int at = int(index);
  return texelFetch(table, ivec2(at % ${TABLE_WIDTH}, at / ${TABLE_WIDTH}), 0).xyz;
}

vec3 moved_by(float joint) {
  float at = 4.0 * (range.x + joint);
  mat3 turn = mat3(texel(columns, at), texel(columns, at + 1.0), texel(columns, at + 2.0));
  return turn * position + (texel(columns, at + 3.0) - eye);
}

void main() {
  float total = dot(weights, vec4(1.0));
  float strongest = range.y - 1.0;
  float most = 0.0;
  from_eye = total > 0.0 ? vec3(0.0) : moved_by(strongest);
  for (int n = 0; n < 4; n++) {
    if (weights[n] <= 0.0) continue;
    from_eye += moved_by(joints[n]) * weights[n] / total;
    if (weights[n] > most) strongest = joints[n];
    most = max(most, weights[n]);
  }
  color = own_color;
  mover = texel(movers, range.x + strongest).x;
  vec3 seen = from_eye * axes;
  gl_Position = vec4(seen.xy * lens.xy, -seen.z - 2.0 * lens.z, -seen.z);
  gl_PointSize = 3.0;
}`;

export const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform vec3 eye;
uniform mat3 axes;
// Takes the place of each shape's colour, unless its alpha is 0.
uniform vec4 tint;
uniform vec3 accent;
uniform float selected;
// The side of the squares that are drawn on what is fixed.
uniform float grid;
uniform bool is_lit;
uniform bool picks;
in vec3 from_eye;
flat in vec4 color;
flat in float mover;
out vec4 shown;

void main() {
  if (picks) {
    int id = int(mover) + 1;
    shown = vec4(id & 255, (id >> 8) & 255, id >> 16, 255) / 255.0;
    return;
  }
  vec4 own = tint.a > 0.0 ? tint : color;
  if (tint.a == 0.0 && mover == selected) own.rgb = mix(own.rgb, accent, 0.65);
  vec3 normal = normalize(cross(dFdx(from_eye), dFdy(from_eye)));
  vec2 cell = (from_eye + eye).xz / grid;
  vec2 near_line = 1.0 - min(abs(fract(cell - 0.5) - 0.5) / fwidth(cell), 1.0);
  if (is_lit) {
    float key = max(dot(normal, normalize(axes * vec3(-0.4, 0.55, 0.75))), 0.0);
    own.rgb = mix(own.rgb, vec3(1.0), 0.1) * (0.5 + 0.14 * normal.y + 0.42 * key);
    float line = max(near_line.x, near_line.y) * (1.0 - min(4.0 * length(fwidth(cell)), 1.0));
    if (mover < 0.0 && normal.y > 0.7) own.rgb = mix(own.rgb, vec3(0.0), 0.18 * line);
  }
  shown = vec4(own.rgb * own.a, own.a);
}`;
