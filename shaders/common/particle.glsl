// One record of a particle buffer. Mirrors particle_record in interop/particle_buffer.h.
#include "common/frame.glsl"

layout(location = 0) in vec3 state_position;
layout(location = 1) in vec3 state_velocity;
layout(location = 2) in vec2 value_pressure; // the first is the density or a field to be shown
layout(location = 3) in uvec4 labels; // the id's two words, the flock and the grid cell

// Steps and frames do not line up, so a particle is drawn part of the way through its last step.
vec3 particle_position() {
    return (stage_from_state * vec4(state_position - lag * state_velocity, 1.0)).xyz;
}

// In m/s, along the stage's axes.
vec3 particle_velocity() {
    return mat3(stage_from_state) * state_velocity / stage_scale;
}
