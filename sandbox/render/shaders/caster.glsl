// Draws along the sun's rays, into a light map or a shadow map.

uniform mat4 to_map;
uniform vec4 origin;  // and the sunlight to leave there

#ifdef VERTEX
in vec3 position;
#if POSED
in vec2 role;
uniform mat4 poses[5];
#endif

void main() {
#if POSED
    vec4 point = poses[int(role.y)] * vec4(position, 1.0);
#else
    vec4 point = vec4(position - origin.xyz, 1.0);
#endif
    gl_Position = vec4(2.0 * (to_map * point).xyz - 1.0, 1.0);
}
#else
void main() {
    result = vec4(origin.w);
}
#endif
