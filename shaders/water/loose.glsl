// What a particle is, by the fields around it.
#include "common/particle.glsl"
#include "water/voxels.glsl"

uniform sampler2D foam_ends; // see view/foam.h

const float FAINTEST_FOAM = 0.04;

// From 0 to 1. Air is drawn in where water near the surface moves unlike its neighbours, which
// `around` gives from the flow.
float fresh_foam(vec4 around) {
    float unrest = distance(state_velocity / foaming_speed, around.xyz / max(around.w, 1e-3));
    float airy = 0.45 + 0.55 * fading(0.8, 0.97, around.w);
    return material_traits[labels.z].y * airy * smoothstep(0.2, 1.0, unrest);
}

ivec2 own_foam_texel(int side) {
    return ivec2(uvec2(labels.x, labels.x / uint(side)) % uint(side));
}

// With what is left from earlier, which lasts at the surface and soon clears below it. A fast crest
// or sheet also whitens for as long as it is tearing up.
float foaminess(vec3 place) {
    vec4 around = textureLod(flow, place, 0.0);
    float end = texelFetch(foam_ends, own_foam_texel(textureSize(foam_ends, 0).x), 0).x;
    float left = clamp(end - foam_clock, 0.0, 1.0);
    left *= mix(0.25 * left, 0.65, fading(0.85, 1.0, around.w));
    float torn = material_traits[labels.z].y * fading(0.15, 0.55, around.w) *
                 smoothstep(1.0, 5.0, length(state_velocity) / foaming_speed);
    return min(max(fresh_foam(around) + 0.3 * torn, left), 1.0);
}

// From 0 within the body of the fluid to 1 for a drop that the surface does not cover.
float looseness(vec3 place) {
    vec4 around = matter_at(place);
    return is_in_voxels(place)
               ? 1.0 - smoothstep(
                           0.8 * level,
                           level * (1.05 + 0.6 * min(length(state_velocity) / foaming_speed, 1.0)),
                           around.x + around.z)
               : 1.0;
}

bool is_white_water(vec3 place) {
    int look = look_of(labels.z);
    if (look == NONE) { // a bubble that is too small to have a surface
        return is_in_voxels(place) && wetness(matter_at(place)) > 1.3 * level;
    }
    return look != GRAINS_LOOK && (looseness(place) > 0.15 || foaminess(place) > FAINTEST_FOAM);
}
