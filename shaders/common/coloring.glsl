// What particles are coloured by. Mirrors `quantity` in view/look.h; see render/coloring.c.
#include "common/light.glsl"
#include "common/particle.glsl"

const int SPEED = 0, PRESSURE = 1, DENSITY = 2, GROUP = 3, CELL = 4, FIELD = 5;

#ifdef HOLDS_FIELD
const bool holds_field = true;
#else
const bool holds_field = false;
#endif

uniform int quantity;
uniform bool is_distance; // the field is the length of the position in the scene
uniform vec3 origin;      // of the state, in the scene
uniform vec2 range;
uniform vec3 color_map[9];

// |origin + p| - |origin|, in a form that keeps its digits in a scene that lies far out.
float distance_beyond_origin(vec3 p) {
    return dot(p, 2.0 * origin + p) / max(length(origin + p) + length(origin), 1e-30);
}

float particle_value() {
    if (quantity == DENSITY || quantity == FIELD) {
        return is_distance ? distance_beyond_origin(state_position) : value_pressure.x;
    }
    return quantity == PRESSURE ? value_pressure.y : length(state_velocity);
}

vec3 mapped_color() {
    float along = 8.0 * clamp((particle_value() - range.x) / (range.y - range.x), 0.0, 1.0);
    int stop = min(int(along), 7);
    return decode(mix(color_map[stop], color_map[stop + 1], along - float(stop)));
}
