// Finds the nearest water at each pixel, by drawing the particles as overlapping spheres.
#include "common/place_sprite.glsl"
#include "water/crowding.glsl"

uniform float swelling; // spacings

flat out float center_depth;
flat out float radius;
flat out vec3 velocity;

vec3 inward(vec3 position) {
    vec3 slope;
    for (int axis = 0; axis < 3; axis++) {
        vec3 reach = mat3(spacing)[axis];
        slope[axis] = crowding_at(position + reach) - crowding_at(position - reach);
    }
    return slope / max(length(slope), 0.25);
}

void main() {
    vec3 center = particle_position();
    float crowding = crowding_at(center), loose = looseness(crowding);
    radius = (0.9 - 0.6 * loose) * spacing;
    // Where there is water enough, a larger sphere that lies deeper makes a smoother outline.
    if (swelling > 0.0) {
        float growth = swelling * spacing * smoothstep(0.15, 0.6, crowding);
        center += growth * inward(center);
        radius += growth * (0.7 + 0.3 * crowding);
    }
    vec4 clip = clip_from_stage * vec4(center, 1.0);
    center_depth = clip.w;
    velocity = particle_velocity();
    // The sprite stands at the sphere's front, so that hidden ones can be rejected before shading.
    clip.z = (2.0 * stored_depth(center_depth - radius) - 1.0) * center_depth;
    // One layer of swollen spheres hides the rest, but small ones need two or three.
    float before = swelling > 0.0 ? 1.0 : crowding_at(center + 1.5 * spacing * toward_eye(center));
    bool buried = max(abs(crowding - 1.0), abs(before - 1.0)) < 0.06;
    place_sprite(loose > 0.75 || buried ? CULLED : clip,
                 max(2.0 * radius * focal / center_depth, 2.0), viewport);
}
