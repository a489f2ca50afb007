#include "agents/agent.glsl"
#include "common/place_sprite.glsl"

const float RADIUS_OF_AGENT = 0.3; // in lengths; a ball has its true size

uniform bool fluid;
uniform float radius;    // of the fluid, on the stage
uniform bool only_balls; // in their own colours, among agents that have bodies
uniform vec3 group_colors[8];

flat out vec3 albedo;
flat out vec4 sphere; // centre and radius

vec3 sphere_color() {
    if (only_balls) {
        return own_agent().albedo;
    }
    if (quantity == GROUP) {
        return decode(group_colors[fluid ? 0u : 1u + labels.z % 7u]);
    }
    if (quantity == CELL) {
        vec3 chance = random3(labels.w);
        return hue(chance.x) * (0.5 + 0.5 * chance.y);
    }
    return quantity == FIELD && !holds_field ? vec3(0.5) : mapped_color();
}

void main() {
    sphere = vec4(particle_position(), radius);
    bool wanted = true;
    if (!fluid) {
        flock kind = own_flock();
        sphere.w = (kind.body == BALL ? 0.5 : RADIUS_OF_AGENT) * kind.body_length;
        wanted = kind.body == BALL || !only_balls;
    }
    vec4 clip = wanted ? clip_from_stage * vec4(sphere.xyz, 1.0) : CULLED;
    place_sprite(clip, max(2.0 * sphere.w * focal / clip.w, 1.5 * pixel), viewport);
    albedo = sphere_color();
}
