// Marks the particles that show as sprites: sand at the surface of its heap, or white water.
#include "agents/record.glsl"
#include "water/loose.glsl"

bool is_wanted(vec3 position) {
    vec3 place = in_voxels(position);
    int look = look_of(labels.z);
#ifdef GRAINS
    vec3 near = in_voxels(position + 2.0 * spacing * toward_eye(position));
    return look == GRAINS_LOOK && (!is_in_voxels(near) || matter_at(near).z < 0.8);
#else
    if (look == NONE) { // a bubble that is too small to have a surface
        return is_in_voxels(place) && wetness(matter_at(place)) > 1.3 * level;
    }
    return look != GRAINS_LOOK && (looseness(place) > 0.15 || foaminess(place) > FAINTEST_FOAM);
#endif
}

void main() {
    pass_on_record(is_wanted(particle_position()));
}
