// The tiled floor of a tank that is off the ground.
#include "backdrop/tiles.glsl"
#include "common/light.glsl"

in vec3 position;
in vec3 normal;
in vec3 at_rest;
out vec4 color;

void main() {
    vec3 albedo = 0.6 * pool_tiles(at_rest.xz);
    color = vec4(encode(shade(albedo, normalize(normal), toward_eye(position), 0.0)), 1.0);
}
