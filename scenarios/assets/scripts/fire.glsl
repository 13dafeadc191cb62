uniform vec4 tint;
varying vec2 texcoord;

void main()
{
    float height = 1.0 - texcoord.y;
    float sway = 0.1 * height * sin(9.0 * height - 7.0 * gl_TextureMatrix[0][3].x);
    float heat = (1.0 - height) * min(1.0, 0.6 + 2.0 * height) - 1.9 * abs(texcoord.x - 0.5 + sway);
    vec3 color = mix(vec3(1.0, 0.35, 0.05), vec3(1.0, 0.95, 0.6), smoothstep(0.1, 0.6, heat));
    gl_FragColor = tint * vec4(color, smoothstep(0.0, 0.15, heat));
}
