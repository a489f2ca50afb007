// Sends a particle's position and value to one pixel, where blending sums them or keeps the most.
#include "common/coloring.glsl"

const int SUM = 0, SQUARES = 1, HIGHEST = 2, LOWEST = 3;

uniform int statistic;
uniform float baseline; // taken from the value, so that its squares keep their precision

flat out vec4 term;

void main() {
    vec4 measures = vec4(particle_position(), particle_value() - baseline);
    term = statistic == SQUARES ? measures * measures : statistic == LOWEST ? -measures : measures;
    gl_Position = vec4((float(statistic) - 1.5) / 2.0, 0.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
