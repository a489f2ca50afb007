// Marks the agent with a given id, the particles in view up to a depth, or else the agents of one
// body that are near enough for a mesh.
#include "agents/agent.glsl"

uniform int body;
uniform uvec2 id;
uniform float reach, depth;

out record {
    vec4 first, second;
    flat uvec4 third;
    flat int wanted;
} particle;

bool is_wanted() {
#ifdef BY_ID
    return labels.xy == id;
#elif defined(IN_VIEW)
    vec4 clip = clip_from_stage * vec4(particle_position(), 1.0);
    vec2 margin = reach * (1.0 + 2.0 * focal / viewport);
    return clip.w < depth && all(lessThan(abs(clip.xy), clip.w + margin));
#else
    flock kind = own_flock();
    return kind.body == body && visible_length(kind.length, particle_position()) > mesh_pixels;
#endif
}

void main() {
    particle.first = vec4(state_position, state_velocity.x);
    particle.second = vec4(state_velocity.yz, value_pressure);
    particle.third = labels;
    particle.wanted = int(is_wanted());
}
