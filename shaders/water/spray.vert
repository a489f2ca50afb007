// White water. A loose particle is a puff of droplets, and a foaming one carries bubbles. Its id
// decides where each lies, so that both move with the flow.
#include "common/noise.glsl"
#include "common/place_sprite.glsl"
#include "common/shadow.glsl"
#include "water/loose.glsl"
#include "water/tank.glsl"

uniform float usual_width; // on the stage

flat out vec4 tint;
flat out vec3 streak; // its direction, and its length over its width

// The length of liquid between a point and the eye, as far as bubbles can be seen.
float liquid_before(vec3 position, float reach) {
    float sum = 0.0;
    for (float k = 0.125; k < 1.0; k += 0.25) {
        vec3 place = in_voxels(position + k * reach * toward_eye(position));
        sum += is_in_voxels(place) ? min(wetness(matter_at(place)), 1.0) : 0.0;
    }
    return sum * reach / 4.0;
}

void main() {
    vec3 position = particle_position(), place = in_voxels(position);
    if (FINE && !is_white_water(place)) { // otherwise they have been picked already
        gl_Position = CULLED;
        return;
    }
    uint seed = labels.x * 1024u + 2u * uint(SPRITE_COPY);
    vec3 chance = random3(seed), offset = random3(seed + 1u) - 0.5;
    int look = look_of(labels.z);
    float pace = min(length(state_velocity) / (2.0 * foaming_speed), 1.0);
    float loose = looseness(place), foam = look == NONE ? 0.3 : foaminess(place);
    // Foaming water that is fast and at the surface throws off spray, though it is not loose itself.
    float spitting = foam * pace * fading(0.55, 0.95, textureLod(flow, place, 0.0).w);
    float thrown = max(loose, min(1.5 * spitting, 0.8));
    vec3 flight = thrown * particle_velocity() / (length(state_velocity) + 3.0 * foaming_speed);
    float radius = 0.75 * sqrt(chance.x) + 0.6 * thrown * pow(chance.x, 6.0); // with a thin halo
    offset *= radius * inversesqrt(max(4.0 * dot(offset, offset), 1e-3));     // a ball, not a cube
    float ahead = 5.0 * (fract(37.0 * chance.x) - fract(53.0 * chance.z));
    position += spacing * ((2.4 + 1.6 * thrown * pace) * offset + ahead * flight);

    float reach = max(0.1 / magnification, 4.0 * spacing);
    float sunk = liquid_before(position, reach) / reach;
    float bubble = smoothstep(0.0, 0.15, foam * (0.3 + 0.7 * sunk) - chance.y) * (1.0 - 0.75 * sunk);
    float droplet = smoothstep(0.0, 0.2, thrown * 0.6 * sqrt(pace) - chance.y);
    droplet = SPRITE_COPY == 0 ? smoothstep(0.4, 0.7, loose) : droplet;
    float opacity = max(0.6 * bubble, droplet * (1.0 - sunk));
    vec4 clip =
        opacity > 0.03 && is_in_tank(position) ? clip_from_stage * vec4(position, 1.0) : CULLED;
    // It shows through the surface, whose depth the canvas has by now.
    float nearer = max(clip.w - 1.3 * sunk * reach - spacing, 1.01 * near_plane);
    clip.z = clip == CULLED ? clip.z : (2.0 * stored_depth(nearer) - 1.0) * clip.w;

    // Most are mist, and a few are drops, as is the first of a loose particle's.
    float bulk = 0.38 + 0.5 * pow(chance.z, 6.0) + 1.1 * pow(chance.z, 60.0);
    float first = SPRITE_COPY == 0 ? loose * min(0.2 * spacing, min(usual_width, 0.0036)) : 0.0;
    float size = max(min(usual_width, 0.003) * bulk, first) * focal / clip.w;
    float width = max(size, 1.6);
    vec2 seen = vec2(dot(flight, right), dot(flight, up)) + 1e-6;
    streak = vec3(normalize(seen), 1.0 + 1.8 * length(seen));
    place_sprite(clip, width * streak.z, viewport);
    vec3 albedo = look == HOST || look == NONE ? mix(host_color, vec3(1.0), 0.8 + 0.4 * offset.y)
                                               : material_colors[labels.z];
    vec3 light = albedo * (1.15 * skylight + 0.8 * sunlight * past_solids(position));
    light *= transmittance(0.8 * magnification * sunk * reach);
    tint = vec4(encode(light), opacity * pow(size / width, 1.7));
}
