// Marks the pixel of an agent's block with what the agent needs: a sprite, or a body's mesh.
#include "agents/agent.glsl"

uniform int block_size, side;

flat out vec4 term;

void main() {
    flock kind = own_flock();
    float apparent = visible_length(kind.body_length, particle_position());
    int block = gl_VertexID / block_size;
    vec2 place = (vec2(block % side, block / side) + 0.5) / float(side);
    term = vec4(equal(ivec4(0, 1, 2, 3), ivec4(apparent > mesh_pixels ? min(kind.body, 3) : 3)));
    gl_Position = apparent > sprite_pixels ? vec4(2.0 * place - 1.0, 0.0, 1.0) : CULLED;
    gl_PointSize = 1.0;
}
