// The ground, and what stands on it. Each #if spares software OpenGL some work at every pixel.

#define SHADOWS (LIGHT_MAP || SHADOW_MAP)

BETWEEN vec3 in_shade;
#if SHADOWS
flat BETWEEN vec3 from_sun;
#endif
#if LIGHT_MAP
BETWEEN vec2 on_map;
#endif
#if CUTAWAY || SHADOW_MAP || HEADLIGHTS > 0
BETWEEN vec3 place;
#else
vec3 place;
#endif
#if HEADLIGHTS > 0
flat BETWEEN vec3 albedo;
#endif

#ifdef VERTEX
in vec3 position;
in vec4 color;
in vec4 lamps;

void main() {
    place = position - eye.xyz;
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
#if HEADLIGHTS > 0
    albedo = glows ? vec3(0.0) : clear;
#endif
}
#else
void main() {
#if CUTAWAY
    vec2 pixel = mod(floor(gl_FragCoord.xy), 2.0);
    if (in_the_way(place) > 0.125 + 0.5 * abs(pixel.x - pixel.y) + 0.25 * pixel.y) discard;
#endif
    vec3 lit = in_shade;
#if LIGHT_MAP
    lit += from_sun * sunshine(place, texture(light_map, on_map).r);
#elif SHADOW_MAP
    lit += from_sun * sunshine(place, 1.0);
#endif
#if HEADLIGHTS > 0
    lit += albedo * headlights(place);
#endif
    result = vec4(lit, 1.0);
}
#endif
