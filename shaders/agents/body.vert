// A near agent: one instance of a mesh from render/bodies.c, bent by its stroke.
#include "agents/agent.glsl"

layout(location = 4) in vec3 mesh_position;
layout(location = 5) in vec3 mesh_normal;

out vec3 position;
out vec3 normal;
out vec3 on_body;
flat out vec3 albedo;

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    agent self = own_agent();
    vec3 bent = mesh_position, bent_normal = mesh_normal;
#ifdef AS_BIRD
    float along = abs(bent.x) / 0.75;
    mat2 flap = turn(sign(bent.x) * wing_angle(self, along) * smoothstep(0.1, 0.2, along));
    bent.xy = flap * bent.xy;
    bent_normal.xy = flap * bent_normal.xy;
#elif defined(AS_FISH) || defined(AS_SHARK)
    float sway = spine_sway(self, bent.z);
    bent_normal.z -= bent_normal.x * (spine_sway(self, bent.z + 0.05) - sway) / 0.05;
    bent.x += sway;
#endif
    position = self.position + self.axes * bent * self.body_length;
    normal = self.axes * bent_normal;
    on_body = mesh_position;
    albedo = self.albedo;
    gl_Position = clip_from_stage * vec4(position, 1.0);
}
