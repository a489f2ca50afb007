// An edge of the tank, as a ribbon of even width that faces the eye.
#include "common/light.glsl"

layout(location = 4) in vec3 mesh_position;
layout(location = 5) in vec3 mesh_normal; // along the edge, one way for each side of the ribbon

uniform mat4 pose;
uniform float half_width; // pixels

out float across; // -1 to 1
out float opacity;

void main() {
    mat4 stage_from_mesh = stage_from_state * pose;
    vec3 position = (stage_from_mesh * vec4(mesh_position, 1.0)).xyz;
    vec3 aside = cross(mat3(stage_from_mesh) * mesh_normal, toward_eye(position));
    float reach = half_width * (orthographic ? 1.0 : depth_of(position)) / focal;
    across = dot(mesh_normal, vec3(1.0));
    opacity = 0.6 * smoothstep(0.3, 0.9, clarity(position));
    gl_Position = clip_from_stage * vec4(position + reach * normalize(aside + 1e-12), 1.0);
}
