// Puts off the end of a particle's foam by as much as it foams now.
#include "water/loose.glsl"

uniform int side; // of foam_ends

flat out vec4 term;

void main() {
    vec3 place = in_voxels(particle_position());
    float fresh = is_in_voxels(place) ? fresh_foam(textureLod(flow, place, 0.0)) : 0.0;
    term = vec4(foam_clock + fresh);
    vec2 at = (vec2(own_foam_texel(side)) + 0.5) / float(side);
    gl_Position = fresh > FAINTEST_FOAM ? vec4(2.0 * at - 1.0, 0.0, 1.0) : CULLED;
    gl_PointSize = 1.0;
}
