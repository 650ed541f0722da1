// The sky and the skyline, which move with the eye.

BETWEEN vec3 tint;

#ifdef VERTEX
in vec3 position;
in vec4 color;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    tint = color.rgb;
}
#else
void main() {
    result = vec4(tint, 1.0);
}
#endif
