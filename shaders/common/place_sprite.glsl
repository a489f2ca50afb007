// Puts a sprite on the bound target. OpenGL drops a point whose centre is out of view and shrinks
// one over `largest_point`. So a point covers only the part of the sprite that is in view, and a
// part too large for that is left to a second program, which defines QUADS; see render/sprites.h.
#include "common/frame.glsl"

#ifdef QUADS
#define SPRITE_COPY (gl_VertexID / 6)
const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));
out vec2 in_sprite;
#else
#define SPRITE_COPY gl_InstanceID
flat out vec3 sprite_part; // its centre and half width, where the sprite spans -1 to 1
#endif

// `width` and the target's `size` are in pixels.
void place_sprite(vec4 clip, float width, vec2 size) {
    vec2 center = size * clip.xy / clip.w; // in half pixels, as are `low` and `high`
    vec2 low = max(center - width, -size), high = min(center + width, size);
    float side = 0.5 * max(high.x - low.x, high.y - low.y);
#ifdef QUADS
    bool fits = side > largest_point;
    vec2 at = mix(low, high, CORNERS[gl_VertexID % 6]);
    in_sprite = (at - center) / width;
#else
    bool fits = side <= largest_point;
    vec2 at = 0.5 * (low + high);
    sprite_part = vec3(at - center, side) / width;
    gl_PointSize = side;
#endif
    bool seen = clip.w > 0.0 && all(lessThan(low, high));
    gl_Position = fits && seen ? vec4(at / size * clip.w, clip.zw) : CULLED;
}
