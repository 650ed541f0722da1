#version 330
// Edges are smoothed by their distance to a rounded box, so no multisampling is needed.

// Each value makes a program of its own; see shape_buffer.py.
#define SHADING 3
const int SOLID = 0, SMOOTH = 1, TEXTURED = 2, EITHER = 3;

uniform sampler2D picture;

flat in vec4 tint;
flat in vec4 box;
flat in float blur;
in vec2 local;

out vec4 result;

void main() {
    if (SHADING == SOLID) {
        result = tint;
    } else if (SHADING == TEXTURED || SHADING == EITHER && blur == 0.0) {
        result = tint * textureLod(picture, local / vec2(textureSize(picture, 0)), 0.0);
    } else {
        vec2 past = abs(local) - box.xy + box.z;
        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - box.z;
        outside = box.w > 0.0 ? max(outside, -outside - box.w) : outside;
        result = vec4(tint.rgb, tint.a * clamp(0.5 - outside / blur, 0.0, 1.0));
    }
}
