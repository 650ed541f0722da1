// The ground, and what stands on it. Each #if spares software OpenGL some work at every pixel.

#define SHADOWS (LIGHT_MAP || SHADOW_MAP)

BETWEEN vec3 in_shade;
#if SHADOWS
BETWEEN vec3 from_sun;
#endif
#if LIGHT_MAP
BETWEEN vec2 on_map;
#endif

#ifdef VERTEX
in vec3 position;
in vec4 color;
in vec4 lamps;

void main() {
    place = position - eye.xyz;
#if SINKS
    place.z -= 1.5 * max(limits.y - length(place.xy), 0.0);  // the true things stand there
#endif
    gl_Position = to_clip * vec4(place, 1.0);
    bool glows = color.a == 1.0;
    float hazy = haziness(place) * (glows ? 0.6 : 1.0);
    vec3 clear = color.rgb * (1.0 - hazy);
    vec3 sunlit = glows ? vec3(0.0) : clear * sun_color.rgb * color.a * BRIGHTEST;
    in_shade = haze.rgb * hazy + clear * (glows ? vec3(1.0) : shade_color.rgb + LAMPLIGHT * lamps.rgb);
#if SHADOWS
    float unshaded = beyond_shadows(place);
    from_sun = sunlit * (1.0 - unshaded);
    in_shade += sunlit * unshaded;
#else
    in_shade += sunlit;
#endif
#if LIGHT_MAP
    on_map = (to_light_map * vec4(place, 1.0)).xy;
#endif
    in_shade += aim_headlights(place, glows ? vec3(0.0) : clear);
#if CUTAWAY
    above = place.z - limits.x;
#endif
}
#else
void main() {
#if CUTAWAY
    if (in_the_way(above) > fract(dot(gl_FragCoord.xy, vec2(0.5, 0.25))) + 0.01) discard;
#endif
    vec3 lit = in_shade + headlights();
#if LIGHT_MAP
    lit += from_sun * sunshine(place, texture(light_map, on_map).r);
#elif SHADOW_MAP
    lit += from_sun * sunshine(place, 1.0);
#endif
    result = vec4(lit, 1.0);
}
#endif
