#include "common/light.glsl"

uniform vec3 albedo;
uniform float opacity;      // below 1 for glass, which is clearest head-on
uniform float floor_height; // nothing shows below it

in vec3 position;
in vec3 normal;
out vec4 color;

void main() {
    if (position.y < floor_height) {
        discard;
    }
#ifdef SHADOW
    color = vec4(0.0, 0.0, 1.0, 0.0);
#else
    vec3 to_eye = toward_eye(position);
    vec3 facing = normalize(dot(normal, to_eye) < 0.0 ? -normal : normal);
    float openness = 1.0 - 0.35 * exp(-22.0 * (position.y - floor_height));
    openness *= 1.0 + 0.7 * min(dot(facing, sun), 0.0); // the sky is brightest round the sun
    vec3 light = orthographic ? albedo : shade(albedo * openness, facing, to_eye, 0.3);
    color = vec4(encode(through_haze(light, position)),
                 mix(opacity, 1.0, 0.5 * fresnel(dot(facing, to_eye), 0.0)));
#endif
}
