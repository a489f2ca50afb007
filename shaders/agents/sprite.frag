#include "common/sprite.glsl"

flat in vec4 tint;
flat in vec2 root;
flat in vec3 run, rise, over_length_squared, widths;
flat in float half_size;
out vec4 color;

// The three strokes are handled at once, one in each component.
void main() {
    vec2 at = sprite_offset() * half_size - root;
    vec3 along = clamp((at.x * run + at.y * rise) * over_length_squared, 0.0, 1.0);
    vec3 off_x = at.x - along * run, off_y = at.y - along * rise;
    vec3 width = widths * (1.0 - 0.85 * along * along);
    vec3 cover = clamp(width + 0.5 - sqrt(off_x * off_x + off_y * off_y), vec3(0.0), 2.0 * width);
    float covered = min(max(max(cover.x, cover.y), cover.z), 1.0);
#ifdef SOLID
    if (covered < 0.25) {
        discard;
    }
#endif
    color = vec4(tint.rgb, tint.a * covered);
}
