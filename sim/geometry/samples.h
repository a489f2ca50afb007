// One column of a table against time: how exact it is, and the smooth values that it stands for.
#ifndef SIM_GEOMETRY_SAMPLES_H
#define SIM_GEOMETRY_SAMPLES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct samples {
    const double *time, *value;
    size_t count;
} samples;

static inline samples samples_between(samples s, size_t first, size_t last) {
    return (samples){s.time + first, s.value + first, last - first + 1};
}

// From row i to the next.
static inline double samples_slope(samples s, size_t i) {
    return (s.value[i + 1] - s.value[i]) / (s.time[i + 1] - s.time[i]);
}

// Reorders the values.
double median_of(double *values, size_t count);

// How far a value may lie from the true path, by rounding or noise. Steps or scatter of more than
// `share` of the values' range are taken as meant. `scratch` has a number for each row.
double samples_tolerance(samples s, double share, double *scratch);

// The first or second derivative at the first or last row, of a polynomial through the nearest
// five.
double samples_end_derivative(samples s, bool last, int order);

// The smoothest values within `tolerance` of the samples. The first and the last stay as they are,
// and `rests` says at which of them the slope is to be 0.
enum { SMOOTHING_SCRATCH = 7 }; // numbers for each row
void samples_smooth(samples s, double tolerance, const bool rests[2], double *smooth,
                    double *scratch);

#endif
