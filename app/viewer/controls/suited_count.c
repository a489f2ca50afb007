#include "controls/suited_count.h"

#include "compute/compute.h"

#include <math.h>

// A scene this small is about its count, as Couzin's hundred fish are.
enum { SMALLEST_RESCALED = 3000, MOST_GROWTH = 8 };

double device_strength(cl_device_id device, bool software_drawing) {
    const compute_traits traits = compute_traits_of(device);
    const double units = (double)traits.units;
    if (software_drawing) { // whose vertices go through one thread
        return traits.is_cpu ? fmin(units, 6) : 6;
    }
    return traits.is_cpu ? units : traits.is_integrated ? fmax(0.25 * units, 8) : 3 * units;
}

// Finer particles take shorter steps too, and a fluid's solver more iterations, so the count grows
// more slowly than the strength.
uint64_t suited_count(uint64_t own, bool has_fluid, double strength) {
    const double thousands =
        has_fluid ? 3.3 * sqrt(strength) : fmin(2 * strength, 5 * pow(strength, 0.75));
    const double affordable = 1000 * round(thousands);
    if (own < SMALLEST_RESCALED || (affordable > (double)own && affordable < 1.5 * (double)own)) {
        return own;
    }
    return (uint64_t)fmin(affordable, MOST_GROWTH * (double)own);
}
