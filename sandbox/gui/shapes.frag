// Edges are smoothed by their distance to a rounded box, so no multisampling is needed.
// shape_buffer.py puts the version and the shared constants in front.

uniform sampler2D picture;

flat in vec4 tint;
flat in vec4 box;
flat in float blur;
in vec2 local;
in vec4 fill;

out vec4 result;

void main() {
    if (SHADING == SOLID) {
        result = tint;
    } else if (SHADING == FILL) {
        result = fill;
    } else if (SHADING == COPY) {
        result = texture(picture, local);
    } else if (SHADING == TEXTURED || SHADING == EITHER && blur == 0.0) {
        result = tint * textureLod(picture, local / vec2(textureSize(picture, 0)), 0.0);
    } else {
        vec2 past = abs(local) - box.xy + box.z;
        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - box.z;
        outside = box.w > 0.0 ? max(outside, -outside - box.w) : outside;
        float cover = clamp(0.5 - outside / blur, 0.0, 1.0);
        if (SHADING == SOFT) {
            cover *= cover * (3.0 - 2.0 * cover);
            if (box.w < 0.0) {  // a beam, which widens and fades from the box's rear end
                vec2 at = vec2(0.5 + 0.5 * local.x / box.x, local.y / box.y);
                float side = at.y / mix(BEAM_ROOT, 1.0, at.x);
                cover = max(1.0 - side * side, 0.0) * (1.0 - at.x * at.x) * (1.0 - at.x) * 1.3 * min(at.x * 25.0, 1.0);
            }
            result = vec4(tint.rgb, 1.0) * tint.a * cover;
        } else {
            result = vec4(tint.rgb, tint.a * cover);
        }
    }
}
