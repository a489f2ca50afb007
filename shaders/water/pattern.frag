// A block of detail that repeats along each axis: the slope of choppy ripples, and the distance from
// the walls of a foam's cells (Worley 1996).
#include "common/noise.glsl"

uniform float side; // in texels

flat in int layer;
out vec4 pattern;

const int CELLS = 8;

void main() {
    vec3 at = vec3(gl_FragCoord.xy, float(layer) + 0.5) * float(CELLS) / side;
    vec2 nearest = vec2(9.0); // and the next
    vec4 slope = vec4(0.0);      // and its weight
    for (int k = 0; k < 27; k++) {
        ivec3 cell = ivec3(at) + ivec3(k % 3, k / 3 % 3, k / 9) - 1;
        ivec3 same = (cell + CELLS) % CELLS;
        vec3 away = at - vec3(cell) - random3(uint(same.x + CELLS * (same.y + CELLS * same.z)));
        float gap = length(away);
        nearest = vec2(min(nearest.x, gap), clamp(gap, nearest.x, nearest.y));
        slope += vec4(-away, 1.0) * exp(-9.0 * gap * gap); // hollows, with sharp crests between
    }
    pattern = vec4(0.5 + 0.6 * slope.xyz / slope.w, 1.6 * (nearest.y - nearest.x));
}
