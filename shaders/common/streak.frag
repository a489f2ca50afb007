// A soft ellipse on a sprite.
#include "common/sprite.glsl"

flat in vec4 tint;
flat in vec3 streak;
out vec4 color;

void main() {
    vec2 at = mat2(streak.x, -streak.y, streak.y, streak.x) * sprite_offset() * vec2(1.0, streak.z);
    float covered = clamp(1.6 - 1.6 * dot(at, at), 0.0, 1.0);
#ifdef SOLID
    if (covered < 0.25) {
        discard;
    }
#endif
    color = vec4(tint.rgb, tint.a * covered);
}
