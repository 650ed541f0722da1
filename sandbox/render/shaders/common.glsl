// What every program shares. Positions are taken from the eye, where floats are finest.

layout(std140) uniform Outlook {
    mat4 to_clip;
    mat4 to_light_map;
    mat4 to_shadow_map;
    vec4 eye;          // and the distance at which haze hides all
    vec4 haze;         // its color, and the distance at which it hides half
    vec4 sun_color;    // and the most that near haze can hide
    vec4 shade_color;  // and the distance at which shadows end
    vec4 limits;       // the height above which the hole is cut, and where the far land begins
    vec4 hole;         // around the subject: its pixel, 1 over its radius, and how deep it goes
    vec4 noses[8];     // each car's
    vec4 beams[8];     // and the way that it points, or 0
};

#ifdef VERTEX
#define BETWEEN out
#else
#define BETWEEN in
out vec4 result;
#endif

#if SHADOW_MAP
BETWEEN vec3 place;
#else
vec3 place;
#endif
#if CUTAWAY
BETWEEN float above;  // the floor of the hole
#endif

uniform sampler2D light_map;   // how much sun reaches the ground
uniform sampler2D shadow_map;

const vec3 HEADLIGHT = vec3(1.35, 1.3, 1.1);
const float LAMPLIGHT = 1.05;

float haziness(vec3 place) {
    float far = length(place), near = 1.0 - exp2(-far * far / (haze.w * (far + 45.0)));
    float hidden = mix(far / eye.w, near, sun_color.w);
    return mix(min(hidden, 1.0), 1.0, smoothstep(0.6 * eye.w, eye.w, far));
}

float beyond_shadows(vec3 place) {
    return smoothstep(0.65 * shade_color.w, shade_color.w, length(place));
}

// 1 in the middle of a map, and 0 at its edges.
float within(vec2 spot) {
    vec2 off = abs(spot - 0.5);
    return clamp((0.49 - max(off.x, off.y)) * 12.0, 0.0, 1.0);
}

// How far ahead of a car's nose a place is, and how far to the side.
vec2 in_beam(vec3 place, int car) {
    vec3 away = place - noses[car].xyz;
    return vec2(dot(away, beams[car].xyz), away.x * beams[car].y - away.y * beams[car].x);
}

float beam_light(vec2 spot) {
    float aside = spot.y / (0.9 + 0.5 * abs(spot.x));
    float light = max(1.0 - aside * aside, 0.0) * clamp(min(spot.x, 1.0 - spot.x / 46.0), 0.0, 1.0);
    return light * light;
}

#if HEADLIGHTS > 0 && !BY_VERTEX
BETWEEN vec2 in_beams[HEADLIGHTS];
flat BETWEEN vec3 in_headlights;
#endif

#ifdef VERTEX
// Gives what the headlights add to a vertex, or leaves that to `headlights` at each pixel.
vec3 aim_headlights(vec3 place, vec3 color) {
    float light = 0.0;
    for (int car = 0; car < HEADLIGHTS; car++) {
#if HEADLIGHTS > 0 && !BY_VERTEX
        in_beams[car] = in_beam(place, car);
        in_headlights = color * HEADLIGHT;
#else
        light += beam_light(in_beam(place, car)) * step(place.z - noses[car].z, 5.0);
#endif
    }
    return min(light, 1.0) * color * HEADLIGHT;
}

#endif

#ifndef VERTEX
// How much sun reaches a place, or `beyond` outside the shadow map.
float sunshine(vec3 place, float beyond) {
#if SHADOW_MAP
    vec3 spot = (to_shadow_map * vec4(place, 1.0)).xyz;
    float share = within(spot.xy);
    if (share == 0.0) return beyond;
    vec2 texel = spot.xy * vec2(textureSize(shadow_map, 0)) - 0.5, part = fract(texel);
    float lit = 0.0;
    for (int x = -1; x < 3; x++) for (int y = -1; y < 3; y++) {
        vec2 weight = clamp(2.0 - abs(vec2(x, y) - part), 0.0, 1.0);
        float nearest = texelFetch(shadow_map, ivec2(texel) + ivec2(x, y), 0).r;
        lit += weight.x * weight.y * step(spot.z, nearest);
    }
    return mix(beyond, lit / 9.0, share);
#else
    return beyond;
#endif
}

vec3 headlights() {
#if HEADLIGHTS > 0 && !BY_VERTEX
    float light = 0.0;
    for (int car = 0; car < HEADLIGHTS; car++) light += beam_light(in_beams[car]);
    return min(light, 1.1) * in_headlights;
#else
    return vec3(0.0);
#endif
}

// From 0 to 1, how far this pixel is in the way of the subject, given its height above that.
// What is right before the lens, as the start gantry is on every lap, would hide the road too.
float in_the_way(float above) {
    vec2 off = (gl_FragCoord.xy - hole.xy) * hole.z;
    float depth = 1.0 / gl_FragCoord.w;
    float in_hole = min(5.0 - 5.0 * dot(off, off), 2.0 * (hole.w - depth));
    float at_lens = 0.5 * (min(0.7 * hole.w, 9.0) - depth);
    return min(max(in_hole, at_lens), 4.0 * above);
}
#endif
