#include "common/light.glsl"
#include "spheres/impostor.glsl"

flat in vec3 tint;
out vec4 color;

void main() {
    color =
        vec4(encode(tint * (0.55 + 0.6 * max(dot(impostor_normal(), TO_LAMP), 0.0))),
             1.0);
}
