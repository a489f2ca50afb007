// How an agent's flock looks. The table is written by view/scenery.c.
#include "common/light.glsl"
#include "common/particle.glsl"

const int BIRD = 0, FISH = 1, ARROW = 2, BALL = 3;

uniform sampler2D flock_table;

struct flock {
    vec3 albedo;
    float length; // on the stage
    int body;
    float beats; // of wings or tail, a second
    bool colored_by_heading;
};

flock own_flock() {
    vec4 first = texelFetch(flock_table, ivec2(0, labels.z), 0);
    vec4 second = texelFetch(flock_table, ivec2(1, labels.z), 0);
    return flock(decode(first.rgb), first.a, int(second.x), second.y, second.z > 0.0);
}
