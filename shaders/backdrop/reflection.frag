// Half the factor by which the lake darkens where it mirrors something other than the sky.
#include "common/frame.glsl"

uniform sampler2D shadow_map; // in green the cover of particles, and in blue of solids

in vec2 screen;
in vec3 ray;
out vec4 half_factor;

void main() {
    float crests = 55.0 * log(max(-ray.y, 1e-4)) - 2.0 * time;
    float ripple = sin(crests + 1.5 * sin(31.0 * screen.x + time)) * sin(0.37 * crests + time);
    vec3 cover = texture(shadow_map, screen + vec2(0.02 * ray.y * ripple, 0.0)).rgb;
    float hidden = 1.0 - exp(-cover.g) * max(1.0 - cover.b, 0.0);
    half_factor = vec4(0.5 * (1.0 - hidden * vec3(0.56, 0.54, 0.42)), 0.5);
}
