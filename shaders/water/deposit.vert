// What a particle adds to one of the volumes of voxels.glsl: a point of two by two cells. Each
// instance has one pair of the channels.
#include "water/atlas.glsl"
#include "water/dye.glsl"
#include "water/loose.glsl"

uniform vec2 atlas_size;
uniform float share; // a particle's volume, in cells

flat out vec2 center;
flat out vec4 shares;

const float DYE_STRENGTH = 2.5; // over a guest's

vec4 own_amount(vec3 place, int look) {
    bool is_clear = look == HOST || look == GUEST;
#if defined(FLOW)
    return vec4(state_velocity / foaming_speed, 1.0);
#elif defined(MATTER)
    return vec4(is_clear, foaminess(place), !is_clear, look == GUEST);
#else
    vec4 dye = own_dye(), own = look == HOST ? vec4(0.0) : vec4(material_colors[labels.z], 1.0);
    return own * (1.0 - dye.a) + dye * (is_clear ? DYE_STRENGTH : 1.0);
#endif
}

void main() {
    vec3 place = in_voxels(particle_position());
    int look = look_of(labels.z);
    vec4 amount = own_amount(place, look) * (look != NONE && is_in_voxels(place) ? share : 0.0);
    vec2 pair = gl_InstanceID == 0 ? amount.xy : amount.zw;

    vec3 cell = clamp(place * cells, vec3(0.5), cells - 0.5);
    float above = fract(cell.z - 0.5);
    shares = vec4(pair * (1.0 - above), pair * above);
    center = tile_corner(int(cell.z - 0.5), gl_InstanceID) + cell.xy;
    gl_Position = pair != vec2(0.0) ? vec4(2.0 * center / atlas_size - 1.0, 0.0, 1.0) : CULLED;
    gl_PointSize = 2.0;
}
