// How an agent's flock looks. The table is written by view/scenery.c.
#include "common/light.glsl"
#include "common/particle.glsl"

const int BIRD = 0, FISH = 1, ARROW = 2, SHARK = 3, BALL = 4;

uniform sampler2D flock_table;

struct flock {
    vec3 albedo;
    float body_length; // on the stage
    int body, mesh; // a shark is a fish in all but its mesh
    float beats;    // of wings or tail, a second
    bool colored_by_heading;
};

flock own_flock() {
    vec4 first = texelFetch(flock_table, ivec2(0, labels.z), 0);
    vec4 second = texelFetch(flock_table, ivec2(1, labels.z), 0);
    int mesh = int(second.x);
    return flock(decode(first.rgb), first.a, mesh == SHARK ? FISH : mesh, mesh, second.y,
                 second.z > 0.0);
}
