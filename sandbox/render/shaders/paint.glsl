// Lines and marks on the ground. Each pixel takes the share of it that the paint covers.

uniform float luminous;  // 1 for what must read in any light

BETWEEN vec4 tint;
BETWEEN vec3 place;
BETWEEN vec3 on_map;
BETWEEN vec2 across;
BETWEEN float hazy;

#ifdef VERTEX
in vec3 position;
in vec4 color;
in vec2 edge;

void main() {
    place = position - eye.xyz;
    // Moving it toward the eye keeps it over the ground, and in the same pixel.
    vec3 lifted = place + vec3(0.0, 0.0, 0.012);
    gl_Position = to_clip * vec4(lifted * (0.992 - min(length(place) * 6e-5, 0.02)), 1.0);
    on_map.xy = (to_light_map * vec4(place, 1.0)).xy;
    on_map.z = within(on_map.xy) * shade_color.w;
    tint = color;
    across = edge;
    hazy = haziness(place);
}
#else
void main() {
    vec2 pixel = fwidth(across) + 1e-4;
    vec2 covered = (min(across + pixel / 2.0, 1.0) - max(across - pixel / 2.0, -1.0)) / pixel;
    covered = max(covered, 0.0);
    vec4 light = mix(vec4(0.0, 0.0, 0.0, 1.0), textureLod(light_map, on_map.xy, 0.0), on_map.z);
    vec3 falling = shade_color.rgb + sun_color.rgb * sunshine(place, light.a);
#if HEADLIGHTS > 0
    falling += light.rgb * LAMPLIGHT + headlights(place);
#endif
    vec3 lit = tint.rgb * mix(falling, vec3(1.0), luminous);
    result = vec4(mix(lit, haze.rgb, hazy), tint.a * covered.x * covered.y);
    if (shade_color.w == 0.0) result.a *= 1.0 - in_the_way(place);  // on a bridge
}
#endif
