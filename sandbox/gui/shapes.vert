// Turns one shape record (see shapes.py) into a quad. Each corner gets the whole record.
// shape_buffer.py puts the version and the shared constants in front.

// Software OpenGL runs every branch that a program has.
const bool SHAPES = SHADING != TEXTURED && SHADING != COPY;
const bool GLYPHS = SHADING == TEXTURED || SHADING == EITHER;

uniform vec4 to_pixels;  // where the x axis points, then where the origin lies
uniform vec4 target;     // its size in pixels, which way its rows run, and -1 where y points up

in vec4 a;
in vec4 b;
in vec4 color;
in vec4 c;

flat out vec4 tint;
flat out vec4 box;   // half width, half height, corner radius, stroke
flat out float blur; // the width of the soft edge; 0 marks a textured quad
out vec2 local;
out vec4 fill;       // the tint again: software OpenGL's short cut takes no flat input

const int BOX = 0, CAPSULE = 1, RIBBON = 2, QUAD = 3, GLYPH = 4, PICTURE = 5;
const float ENDLESS = 1e4;

void main() {
    mat2 turn = mat2(to_pixels.xy, to_pixels.yx * vec2(-target.w, target.w));
    vec2 origin = to_pixels.zw;
    float scale = length(to_pixels.xy);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 side = corner * 2.0 - 1.0;
    int kind = int(c.x);
    vec2 pixel;
    tint = color / 255.0;
    blur = 1.0;

    if (SHAPES && (kind == BOX || kind == CAPSULE)) {
        vec2 center = turn * a.xy + origin;
        vec2 along = turn * b.xy;
        box = vec4(a.zw, b.zw) * scale;
        if (kind == CAPSULE) {
            along = turn * (a.zw - a.xy);
            center += along / 2.0;
            box = vec4(length(along) / 2.0 + box.z, box.z, box.z, 0.0);
        }
        along = length(along) > 1e-6 ? normalize(along) : vec2(1.0, 0.0);
        blur = max(1.0, c.y * scale);
        local = (c.z == 0.0 ? side : corner * c.zw) * (box.xy + blur / 2.0);
        if (SHADING == SOFT && box.w < 0.0) {  // a beam fills only a wedge of its box
            local.y *= mix(BEAM_ROOT, 1.0, corner.x);
        }
        pixel = center + along * local.x + vec2(-along.y, along.x) * local.y;
    } else if (SHAPES && kind == RIBBON) {
        float half_width = max(c.y * scale, 0.5);
        tint.a *= c.y * scale / half_width;  // thinner than a pixel shows as fainter
        box = vec4(ENDLESS, half_width, 0.0, 0.0);
        local = vec2(0.0, side.y * (half_width + 0.5));
        vec2 miter = mix(b.xy, b.zw, corner.x) * local.y / scale;
        pixel = turn * (corner.x < 0.5 ? a.xy : a.zw) + origin + turn * miter;
    } else if (GLYPHS && kind == GLYPH) {
        blur = 0.0;
        local = c.yz + corner * b.xy;
        pixel = floor(turn * a.xy + origin + b.zw + 0.5) + a.zw + corner * b.xy;
    } else {
        vec4 edge = corner.y < 0.5 ? a : b;
        pixel = turn * (corner.x < 0.5 ? edge.xy : edge.zw) + origin;
        box = vec4(ENDLESS, ENDLESS, 0.0, 0.0);
        local = corner * c.yz;
        blur = kind == PICTURE ? 0.0 : 1.0;
        if (SHADING == COPY && to_pixels.y == 0.0) {
            // Cropped here, as OpenGL's own clipping would cut the rectangle into triangles.
            vec2 first = turn * a.xy + origin, last = turn * b.zw + origin;
            pixel = clamp(pixel, vec2(0.0), target.xy);
            local = (pixel - first) / (last - first) * c.yz;
        }
    }
    fill = tint;
    gl_Position = vec4((pixel / target.xy * 2.0 - 1.0) * vec2(1.0, target.z), 0.0, 1.0);
}
