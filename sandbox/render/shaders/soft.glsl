// Blots with soft edges: smoke, glows and sparks, and the shade under a car.

uniform vec2 form;  // its firmness, where 1 fades from the middle, and how lumpy it is

BETWEEN vec4 tint;
BETWEEN vec2 spot;

#ifdef VERTEX
in vec3 position;
in vec4 color;
in vec2 edge;

void main() {
    place = position - eye.xyz;
    gl_Position = to_clip * vec4(place * 0.985, 1.0);
    tint = vec4(color.rgb, color.a * (1.0 - haziness(place)));
    spot = edge;
}
#else
void main() {
    vec2 squared = spot * spot;
    float lumps = spot.x * (squared.x - 3.0 * squared.y) + 3.0 * squared.x * squared.y;
    float inside = clamp((1.0 - squared.x - squared.y - form.y * abs(lumps)) * form.x, 0.0, 1.0);
    result = vec4(tint.rgb, tint.a * inside * inside * (3.0 - 2.0 * inside));
}
#endif
