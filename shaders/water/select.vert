// Marks the particles that show as sprites: sand at the surface of its heap, or white water.
#include "agents/record.glsl"
#include "water/loose.glsl"

bool is_wanted(vec3 position) {
#ifdef GRAINS
    vec3 near = in_voxels(position + 2.0 * spacing * toward_eye(position));
    return look_of(labels.z) == GRAINS_LOOK && (!is_in_voxels(near) || matter_at(near).z < 0.8);
#else
    return is_white_water(in_voxels(position));
#endif
}

void main() {
    pass_on_record(is_wanted(particle_position()));
}
