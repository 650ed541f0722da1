// Lines and marks on the ground. Each pixel takes the share of it that the paint covers.

uniform vec2 glow;  // how much of the sun it has without a map, and 1 to read in any light

BETWEEN vec4 in_shade;
BETWEEN vec2 across;
#if LIGHT_MAP
BETWEEN vec3 from_sun;
BETWEEN vec2 on_map;
#endif

#ifdef VERTEX
in vec3 position;
in vec4 color;
in vec4 lamps;
in vec2 edge;

void main() {
    place = position - eye.xyz;
    // Moving it toward the eye keeps it over the ground, and in the same pixel.
    vec3 lifted = place + vec3(0.0, 0.0, 0.02);
    gl_Position = to_clip * vec4(lifted * (0.992 - min(length(place) * 6e-5, 0.02)), 1.0);
    float hazy = haziness(place), unshaded = LIGHT_MAP == 1 ? beyond_shadows(place) : glow.x;
    vec3 clear = color.rgb * (1.0 - hazy);
    vec3 light = shade_color.rgb + LAMPLIGHT * lamps.rgb + sun_color.rgb * unshaded;
    in_shade = vec4(haze.rgb * hazy + clear * mix(light, vec3(1.0), glow.y), color.a);
    across = edge;
#if LIGHT_MAP
    from_sun = clear * sun_color.rgb * (1.0 - unshaded);
    on_map = (to_light_map * vec4(place, 1.0)).xy;
#endif
    in_shade.rgb += aim_headlights(place, clear);
#if CUTAWAY
    above = place.z - limits.x;
#endif
}
#else
void main() {
    vec2 pixel = fwidth(across) + 1e-4;
    vec2 covered = (min(across + pixel / 2.0, 1.0) - max(across - pixel / 2.0, -1.0)) / pixel;
    result = in_shade;
    result.a *= max(covered.x, 0.0) * max(covered.y, 0.0);
#if LIGHT_MAP
    result.rgb += from_sun * sunshine(place, texture(light_map, on_map).r);
#endif
    result.rgb += headlights();
#if CUTAWAY
    result.a *= clamp(1.0 - in_the_way(above), 0.0, 1.0);
#endif
}
#endif
