// What every program shares. Positions are taken from the eye, where floats are finest.

layout(std140) uniform Outlook {
    mat4 to_clip;
    mat4 to_light_map;
    mat4 to_shadow_map;
    vec4 eye;          // and the distance at which haze hides all
    vec4 haze;         // its color, and the distance at which it hides half
    vec4 sun_color;    // and the most that near haze can hide
    vec4 shade_color;  // and the distance at which shadows end
    vec4 subject;      // the way to it, and how far it is
    vec4 noses[8];     // each car's
    vec4 beams[8];     // and the way that it points, or 0
};

#ifdef VERTEX
#define BETWEEN out
#else
#define BETWEEN in
out vec4 result;
#endif

uniform sampler2D light_map;   // how much sun reaches the ground
uniform sampler2D shadow_map;

const vec3 HEADLIGHT = vec3(1.35, 1.3, 1.05);
const float LAMPLIGHT = 1.35;

float haziness(vec3 place) {
    float far = length(place), near = 1.0 - exp2(-far * far / (haze.w * (far + 45.0)));
    float all = mix(far / eye.w, near, sun_color.w);
    return mix(min(all, 1.0), 1.0, smoothstep(0.6 * eye.w, eye.w, far));
}

float beyond_shadows(vec3 place) {
    return smoothstep(0.65 * shade_color.w, shade_color.w, length(place));
}

// 1 in the middle of a map, and 0 at its edges.
float within(vec2 spot) {
    vec2 off = abs(spot - 0.5);
    return clamp((0.49 - max(off.x, off.y)) * 12.0, 0.0, 1.0);
}

vec3 headlights(vec3 place) {
    float light = 0.0;
    for (int car = 0; car < HEADLIGHTS; car++) {
        vec3 away = place - noses[car].xyz;
        float ahead = dot(away, beams[car].xyz), squared = dot(away, away);
        float aside = (squared - ahead * ahead) / (0.8 + 0.3 * ahead * ahead);
        float spot = max(1.0 - aside, 0.0) * max(1.0 - squared / 1700.0, 0.0);
        light += spot * spot * clamp(ahead * 0.6, 0.0, 1.0);
    }
    return min(light, 1.2) * HEADLIGHT;
}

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

// From 0 to 1, how far a place lies in the way of the subject. Low things stay.
float in_the_way(vec3 place) {
    float along = dot(place, subject.xyz), share = along / subject.w;
    float aside = length(place - along * subject.xyz), radius = 1.7 + 1.7 * share;
    float above = place.z - subject.z * subject.w - 0.45;
    return clamp(min(min((radius - aside) * 2.5, (subject.w - 1.2 - along) * 2.0), above * 4.0), 0.0, 1.0);
}
#endif
