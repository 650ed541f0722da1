// Draws along the sun's rays, into a light map or a shadow map.

uniform mat4 to_map;
uniform vec4 origin;  // and the sunlight to leave there

#if POOLS
BETWEEN vec3 tint;
BETWEEN vec2 spot;
#endif

#ifdef VERTEX
in vec3 position;
#if POOLS
in vec4 color;
in vec2 edge;
#elif POSED
in vec2 role;
uniform mat4 poses[5];
#endif

void main() {
    vec4 place = vec4(position - origin.xyz, 1.0);
#if POOLS
    tint = color.rgb * color.a;
    spot = edge;
#elif POSED
    place = poses[int(role.y)] * vec4(position, 1.0);
#endif
    gl_Position = vec4(2.0 * (to_map * place).xyz - 1.0, 1.0);
}
#else
void main() {
#if POOLS
    float inside = clamp(1.0 - dot(spot, spot), 0.0, 1.0);
    result = vec4(tint * inside * inside * inside, 0.0);
#else
    result = vec4(0.0, 0.0, 0.0, origin.w);
#endif
}
#endif
