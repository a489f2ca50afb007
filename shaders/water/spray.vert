// White water. A loose particle is a puff of droplets, and one just under a foaming surface
// carries bubbles, so that both move with the flow.
#include "common/light.glsl"
#include "common/noise.glsl"
#include "common/place_sprite.glsl"
#include "water/crowding.glsl"
#include "water/tank.glsl"

uniform sampler2D surface; // depth and foam
uniform float usual_grain; // a droplet's width, on the stage

flat out vec4 tint;
flat out vec3 streak; // its direction, and its length over its width

void main() {
    uint seed = labels.x * 64u + 2u * uint(SPRITE_COPY);
    vec3 chance = random3(seed), offset = random3(seed + 1u) - 0.5;
    float loose = looseness(crowding_at(particle_position()));
    vec3 flight = loose * particle_velocity() / (length(state_velocity) + 3.0 * foaming_speed);
    vec3 position = particle_position();
    position += spacing * ((1.3 + loose) * offset + 3.0 * (chance.x - 0.5) * flight);

    vec2 above = textureLod(surface, screen_of(position), 0.0).xy;
    float sunk = max(depth_of(position) - above.x, 0.0) / spacing;
    float bubble = smoothstep(0.0, 0.25, above.y - 0.15 - 0.8 * chance.y) *
                   (1.0 - sunk / min(5.0, 0.04 / spacing + 1.0));
    float droplet = smoothstep(0.0, 0.2, loose - 0.2 - 0.55 * chance.y) / (1.0 + sunk);
    float opacity = max(0.8 * bubble, droplet);
    bool seen_at_all = opacity > 0.03 && is_in_tank(position);
    vec4 clip = seen_at_all ? clip_from_stage * vec4(position, 1.0) : CULLED;

    float grain = usual_grain * (0.4 + 0.9 * pow(chance.z, 3.0));
    float size = grain * focal / clip.w, width = max(size, 1.6);
    vec2 seen = vec2(dot(flight, right), dot(flight, up)) + 1e-6;
    streak = vec3(normalize(seen), 1.0 + 2.2 * length(seen));
    place_sprite(clip, width * streak.z, viewport);
    vec3 light = (skylight + 0.8 * sunlight) * mix(vec3(0.6, 0.8, 0.92), vec3(1.0), offset.y + 0.6);
    tint = vec4(encode(light), 0.9 * opacity * size / width);
}
