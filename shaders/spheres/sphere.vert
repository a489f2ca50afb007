#include "agents/flock.glsl"
#include "common/noise.glsl"
#include "common/place_sprite.glsl"
#include "spheres/quantity.glsl"

uniform bool fluid;
uniform float radius; // on the stage, or as a share of an agent's length
uniform vec2 range;
uniform vec3 color_map[9], group_colors[8];

flat out vec3 albedo;
flat out vec4 sphere; // centre and radius

vec3 mapped(float value) {
    float along = 8.0 * clamp((value - range.x) / (range.y - range.x), 0.0, 1.0);
    int stop = min(int(along), 7);
    return decode(mix(color_map[stop], color_map[stop + 1], along - float(stop)));
}

void main() {
    sphere = vec4(particle_position(), fluid ? radius : radius * own_flock().length);
    vec4 clip = clip_from_stage * vec4(sphere.xyz, 1.0);
    place_sprite(clip, max(2.0 * sphere.w * focal / clip.w, 1.5 * pixel), viewport);

    if (quantity == GROUP) {
        albedo = decode(group_colors[fluid ? 0u : 1u + labels.z % 7u]);
    } else if (quantity == CELL) {
        vec3 chance = random3(labels.w);
        albedo = hue(chance.x) * (0.5 + 0.5 * chance.y);
    } else {
        albedo = mapped(particle_value());
    }
}
