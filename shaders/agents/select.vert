// Marks the agent with a given id, a sample of the particles, those in view up to a depth, or else
// the agents of one body that are near enough for a mesh.
#include "agents/agent.glsl"
#include "agents/record.glsl"
#include "common/noise.glsl"

uniform int body, thinning;
uniform uvec2 id;
uniform float reach, depth;

bool is_wanted() {
#ifdef BY_ID
    return labels.xy == id;
#elif defined(SAMPLE)
    return scramble(labels.x) % uint(thinning) == 0u;
#elif defined(IN_VIEW)
    vec4 clip = clip_from_stage * vec4(particle_position(), 1.0);
    vec2 margin = reach * (1.0 + 2.0 * focal / viewport);
    return clip.w < depth && all(lessThan(abs(clip.xy), clip.w + margin));
#else
    flock kind = own_flock();
    return kind.mesh == body && visible_length(kind.body_length, particle_position()) > mesh_pixels;
#endif
}

void main() {
    pass_on_record(is_wanted());
}
