#version 150
// Plants 45 blades on each triangle, each a strip that narrows to a tip.
layout(triangles) in;
layout(triangle_strip, max_vertices = 225) out;

out vec3 normal;

void corner(vec3 at)
{
    gl_Position = gl_ModelViewProjectionMatrix * vec4(at, 1.0);
    normal = gl_NormalMatrix * vec3(0.0, 0.8, 0.6);
    EmitVertex();
}

void main()
{
    vec3 first = gl_in[0].gl_Position.xyz;
    for (int row = 0; row < 9; row++) {
        for (int column = 0; row + column < 9; column++) {
            vec2 share = (vec2(row, column) + 0.33) / 9.0;
            vec3 root = first + share.x * (gl_in[1].gl_Position.xyz - first) + share.y * (gl_in[2].gl_Position.xyz - first);
            vec3 lean = vec3(0.125 * root.z, 0.25, 0.0);
            vec3 side = vec3(0.03125, 0.0, 0.0);
            corner(root - side);
            corner(root + side);
            corner(root + 0.5 * (lean - side));
            corner(root + 0.5 * (lean + side));
            corner(root + lean);
            EndPrimitive();
        }
    }
}
