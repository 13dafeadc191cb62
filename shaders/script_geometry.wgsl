// Runs a pass's vertex and geometry shaders ahead of its draw, since wgpu has no geometry stage.
// src/render/script_source.rs appends `VECTORS`, `MOST_VERTICES`, `CORNERS`, and the vertex stage that draws the result.

// A vertex between two stages.
struct Record {
    clip: vec4<f32>,
    position: vec4<f32>,
    normal: vec4<f32>,
    uvs: vec4<f32>,
    tangent: vec4<f32>,
    color: vec4<f32>,
    varyings: array<vec4<f32>, VECTORS>,
}

// As many numbers for each as `Vertex` has.
@group(1) @binding(0) var<storage, read> mesh_vertices: array<array<f32, 18>>;
@group(1) @binding(1) var<storage, read> mesh_triangles: array<array<u32, 3>>;
@group(1) @binding(2) var<storage, read_write> shaded: array<Record>;
// The first is out of view, and then each triangle has room for all that it may emit.
@group(1) @binding(3) var<storage, read_write> emitted: array<Record>;
// Those that are left at 0 draw nothing.
@group(1) @binding(4) var<storage, read_write> emitted_indices: array<u32>;

// What a geometry shader reads.
var<private> incoming: array<Record, 3>;
var<private> primitive_id: u32;

var<private> vertices_emitted: u32;
var<private> indices_emitted: u32;
var<private> strip_length: u32;

fn record_of(it: Fragment) -> Record {
    return Record(it.clip, vec4(it.position, f32(it.id)), vec4(it.normal, 0.0), it.uvs, it.tangent, it.color, varyings);
}

@compute @workgroup_size(64)
fn run_vertex_stage(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= arrayLength(&mesh_vertices) {
        return;
    }
    let v = mesh_vertices[id.x];
    let vertex = Vertex(
        vec3(v[0], v[1], v[2]),
        vec3(v[3], v[4], v[5]),
        vec4(v[6], v[7], v[8], v[9]),
        vec4(v[10], v[11], v[12], v[13]),
        vec4(v[14], v[15], v[16], v[17]),
    );
    let fragment = vertex_stage(vertex, instances[0]);
    shaded[id.x] = record_of(fragment);
}

@compute @workgroup_size(64)
fn run_geometry_stage(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= arrayLength(&mesh_triangles) {
        return;
    }
    if id.x == 0u {
        emitted[0].clip = vec4(2.0, 2.0, 2.0, 1.0);
    }
    primitive_id = id.x;
    for (var n = 0; n < 3; n++) {
        incoming[n] = shaded[mesh_triangles[id.x][n]];
    }
    varyings = incoming[0].varyings;
    custom_geometry();
}

fn gl_position_in(corner: i32) -> vec4<f32> {
    let clip = incoming[corner].clip;
    return vec4(clip.xy, clip.w - 2.0 * clip.z, clip.w);
}

// A vertex at `out_position`, with `varyings`. Those beyond the declared number are dropped.
fn emit() {
    if vertices_emitted >= MOST_VERTICES {
        return;
    }
    var it = incoming[0];
    it.clip = from_gl_clip(out_position, it.clip);
    let in_world = view.from_clip * it.clip;
    it.position = vec4(in_world.xyz / in_world.w, it.position.w);
    for (var n = 0; n < 3; n++) {
        if all(from_gl_clip(out_position, incoming[n].clip) == incoming[n].clip) {
            it = incoming[n];
        }
    }
    it.normal = vec4(varyings[0].xyz * eye_axes(), 0.0);
    it.uvs = vec4(varyings[1].xy, it.uvs.zw);
    it.varyings = varyings;
    let own = 1u + primitive_id * MOST_VERTICES + vertices_emitted;
    emitted[own] = it;
    vertices_emitted++;
    strip_length++;
    if strip_length < CORNERS {
        return;
    }
    // Every other triangle of a strip has its first two corners swapped, to keep the winding.
    let swap = u32(CORNERS == 3u && strip_length % 2u == 0u);
    let first = primitive_id * CORNERS * (MOST_VERTICES + 1u - CORNERS) + indices_emitted;
    for (var n = 0u; n < CORNERS; n++) {
        emitted_indices[first + n] = own + 1u - CORNERS + select(n ^ swap, n, n == 2u);
    }
    indices_emitted += CORNERS;
}

fn host_end_strip() {
    strip_length = 0u;
}
