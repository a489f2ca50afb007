// A rectangle on the ground, and where the sun's rays through it cross the shadow map.
#include "common/frame.glsl"

uniform mat4 light_from_stage;
uniform vec3 low, high;

out vec2 in_map;
out vec2 on_ground;

const float PENUMBRA = 0.07;

void main() {
    on_ground = mix(low.xz - PENUMBRA, high.xz + PENUMBRA, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    vec4 position = vec4(on_ground.x, 0.0, on_ground.y, 1.0);
    in_map = 0.5 + 0.5 * (light_from_stage * position).xy;
    gl_Position = clip_from_stage * position;
    gl_Position.z = 0.0; // only the eye's own plane may cut it
}
