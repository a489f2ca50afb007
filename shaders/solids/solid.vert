#include "common/frame.glsl"

layout(location = 4) in vec3 mesh_position;
layout(location = 5) in vec3 mesh_normal;

uniform mat4 pose;

out vec3 position;
out vec3 normal;
out vec3 at_rest; // on the stage, before the pose

void main() {
    mat4 stage_from_mesh = stage_from_state * pose;
    position = (stage_from_mesh * vec4(mesh_position, 1.0)).xyz;
    normal = mat3(stage_from_mesh) * mesh_normal;
    at_rest = (stage_from_state * vec4(mesh_position, 1.0)).xyz;
    gl_Position = clip_from_stage * vec4(position, 1.0);
}
