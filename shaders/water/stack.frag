// A layer of a volume, from the tiles above and below it.
#include "water/atlas.glsl"

uniform sampler2D atlas;

flat in int layer;
out vec4 stacked;

vec4 in_tile(int lower, int pair) {
    return texelFetch(atlas, ivec2(tile_corner(lower, pair) + gl_FragCoord.xy), 0);
}

vec2 channels(int pair) {
    return in_tile(layer, pair).xy + float(layer > 0) * in_tile(max(layer - 1, 0), pair).zw;
}

void main() {
#ifdef TWO_PAIRS
    stacked = vec4(channels(0), channels(1));
#else
    stacked = vec4(channels(0), 0.0, 0.0);
#endif
}
