#include "view/foam.h"

enum { TICKS_A_LIFETIME = 60 };

// For the eye. It grows with the scene as its waves' periods do, and is 3 s in a tank of 3 m.
double foam_lifetime(const stage *place) {
    return 7 * sqrt(1 / (place->scale * GRAVITY_FOR_LOOKS));
}

static double tick_at(const stage *place, double time) {
    const double rounding = 1e-6;
    return floor(time / foam_lifetime(place) * TICKS_A_LIFETIME + rounding);
}

double foam_next_renewal(const stage *place, double time, double due) {
    const double tick = fmax(tick_at(place, time) + 1, tick_at(place, due) - TICKS_A_LIFETIME);
    return tick * foam_lifetime(place) / TICKS_A_LIFETIME;
}

// Ids wrap round it. It grows seldom, since that loses the foam.
static int side_for(size_t count) {
    return count <= 1 << 15 ? 256 : count <= 1 << 20 ? 1024 : 4096;
}

bool foam_begin_renewal(foam *f, const stage *place, size_t count, double time) {
    const int side = side_for(count);
    if (side > f->ends.width) {
        target_fit(&f->ends, side, side, GL_R32F, false);
        target_clear(&f->ends, 0);
    } else if (tick_at(place, time) == f->tick) {
        return false;
    }
    f->tick = tick_at(place, time);
    target_bind(&f->ends);
    return true;
}

void foam_forget(foam *f) {
    target_free(&f->ends);
}
