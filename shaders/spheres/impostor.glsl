// A sphere drawn on a sprite.
#include "common/frame.glsl"
#include "common/sprite.glsl"

const vec3 TO_LAMP = vec3(-0.36, 0.48, 0.8); // in the eye's axes

// The normal in the eye's axes. Discards the fragments outside the sphere.
vec3 impostor_normal() {
    vec2 offset = sprite_offset();
    float facing = 1.0 - dot(offset, offset);
    if (facing < 0.0) {
        discard;
    }
    return vec3(offset, sqrt(facing));
}
