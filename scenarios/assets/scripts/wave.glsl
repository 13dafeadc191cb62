uniform float swing;
varying vec3 normal;
varying vec2 texcoord;

void main()
{
    texcoord = gl_MultiTexCoord0.xy;
    float angle = 8.0 * texcoord.x - 6.0 * gl_TextureMatrix[1][3].x;
    float reach = swing * texcoord.x;
    normal = normalize(gl_NormalMatrix * vec3(-8.0 * reach * cos(angle), 0.0, 1.0));
    vec4 moved = gl_Vertex + vec4(0.0, 0.4 * reach * sin(angle), reach * sin(angle), 0.0);
    gl_Position = gl_ModelViewProjectionMatrix * moved;
}
