#include "common/light.glsl"
#include "spheres/impostor.glsl"

flat in vec3 albedo;
flat in vec4 sphere;
out vec4 color;

// The light is white and follows the eye, so that the colours agree with the legend.
void main() {
    vec3 normal = impostor_normal();
    float lit = max(dot(normal, TO_LAMP), 0.0);
    float glint = pow(max(dot(normal, vec3(-0.19, 0.25, 0.949)), 0.0), 50.0);
    color = vec4(encode(albedo * (0.3 + 0.85 * lit) + 0.2 * glint), 1.0);
    gl_FragDepth = stored_depth(depth_of(sphere.xyz) - sphere.w * normal.z);
}
