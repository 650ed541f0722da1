// A car, whose body and wheels each have a pose. It is lit to stay the brightest thing in view.

uniform mat4 poses[5];
uniform vec3 state;  // braking, opacity, and 1 if the ground's shadows reach it
uniform vec3 lamplight;

BETWEEN vec4 in_shade;
BETWEEN vec3 from_sun;

#ifdef VERTEX
in vec3 position;
in vec3 normal;
in vec4 color;
in vec2 role;

void main() {
    mat4 pose = poses[int(role.y)];
    place = (pose * vec4(position, 1.0)).xyz;
    gl_Position = to_clip * vec4(place, 1.0);
    vec3 facing = mat3(pose) * normal, looking = normalize(place);
    vec2 spot = (to_light_map * vec4(place - vec3(0.0, 0.0, 0.3), 1.0)).xy;
    float sunny = SHADOW_MAP == 1 ? 1.0 : mix(1.0, textureLod(light_map, spot, 0.0).r, 0.6 * state.z);
    vec3 shade = max(shade_color.rgb, vec3(0.62, 0.62, 0.68)) * (0.84 + 0.26 * facing.z);
    shade += 0.26 * max(-dot(facing, looking), 0.0) + 0.55 * lamplight;
    float sun = pow(max(dot(facing, SUN), 0.0), 0.8) * 1.1;
    vec3 lit = color.rgb * shade;
    from_sun = color.rgb * sun_color.rgb * sun * sunny;
    int finish = int(role.x);
    if (finish == GLOSSY || finish == GLASS) {
        vec3 mirrored = reflect(looking, facing);
        float grazing = pow(1.0 - abs(dot(facing, looking)), 3.0), shine = finish == GLASS ? 1.0 : 0.3;
        lit = mix(lit, haze.rgb, shine * (0.05 + 0.4 * grazing) * smoothstep(-0.1, 0.5, mirrored.z));
        from_sun += shine * sun_color.r * pow(max(dot(mirrored, SUN), 0.0), 12.0);
    } else if (finish != MATTE) {
        lit = finish == GLOWING ? color.rgb : mix(0.72 * color.rgb, color.rgb + vec3(0.0, 0.2, 0.16), state.x);
        from_sun = vec3(0.0);
    }
    float hazy = 0.7 * haziness(place);
    in_shade = vec4(mix(lit, haze.rgb, hazy), state.y);
    from_sun *= 1.0 - hazy;
}
#else
void main() {
    result = in_shade + vec4(from_sun * mix(0.3, 1.0, sunshine(place + 0.15 * SUN, 1.0)), 0.0);
}
#endif
