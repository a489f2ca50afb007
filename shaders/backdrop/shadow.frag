// Half the factor by which the ground's colour changes, so that caustics can brighten it.
#include "backdrop/caustics.glsl"
#include "common/light.glsl"

uniform sampler2D shadow_map; // thickness of water, cover of particles, cover of solids
uniform float strength;

in vec2 in_map;
in vec2 on_ground;
out vec4 half_factor;

void main() {
    vec3 cover = texture(shadow_map, in_map).rgb;
    vec3 passed = vec3(exp(-cover.g) * max(1.0 - cover.b, 0.0));
#ifdef WATER
    passed *= through_water(on_ground, cover.r);
#endif
    vec2 to_edge = min(in_map, 1.0 - in_map);
    passed = mix(vec3(1.0), passed, strength * clamp(30.0 * min(to_edge.x, to_edge.y), 0.0, 1.0));
    vec3 direct = sunlight * sun.y;
    half_factor = vec4(0.5 * encode((skylight + direct * passed) / (skylight + direct)), 0.5);
}
