// Blots with soft edges: smoke, glows and sparks, and the shade under a car.

uniform float firmness;  // 1 fades all the way from the middle, and more only near the rim

BETWEEN vec4 tint;
BETWEEN vec2 spot;

#ifdef VERTEX
in vec3 position;
in vec4 color;
in vec2 edge;

void main() {
    vec3 place = position - eye.xyz;
    gl_Position = to_clip * vec4(place * 0.985, 1.0);
    tint = vec4(color.rgb, color.a * (1.0 - haziness(place)));
    spot = edge;
}
#else
void main() {
    float inside = clamp((1.0 - dot(spot, spot)) * firmness, 0.0, 1.0);
    result = vec4(tint.rgb, tint.a * inside * inside * (3.0 - 2.0 * inside));
}
#endif
