#include "geometry/samples.h"

#include "ordering.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The fourth difference is penalised, so that cubics pass through the smoother unchanged.
enum { BAND = 5, HIGHEST_ORDER = 8 };

double median_of(double *values, size_t count) {
    sort_doubles(values, count);
    return values[count / 2];
}

// The weights of the values in a divided difference over `count` rows, with time in `unit`s.
static void difference_weights(const double *time, size_t count, double unit, double *weights) {
    for (size_t j = 0; j < count; j++) {
        double product = 1;
        for (size_t k = 0; k < count; k++) {
            product *= k == j ? 1 : (time[j] - time[k]) / unit;
        }
        weights[j] = 1 / product;
    }
}

// The standard deviation of white noise that would give the median difference of this order
// (after Gasser, Sroka and Jennen-Steinmetz 1986). A median passes over corners.
static double scatter(samples s, size_t order, double *sizes) {
    size_t count = 0;
    for (size_t i = 0; i + order < s.count; i++) {
        double weights[HIGHEST_ORDER + 1], sum = 0, squares = 0;
        difference_weights(s.time + i, order + 1, s.time[i + order] - s.time[i], weights);
        for (size_t k = 0; k <= order; k++) {
            sum += weights[k] * (s.value[i + k] - s.value[i]);
            squares += weights[k] * weights[k];
        }
        if (sum != 0 && isfinite(squares)) { // a hold says nothing of noise
            sizes[count++] = fabs(sum) / sqrt(squares);
        }
    }
    const double median_of_normal = 0.6745;
    return count >= 2 * HIGHEST_ORDER ? median_of(sizes, count) / median_of_normal : 0;
}

// The step that the values were rounded to, in whatever unit; or 0.
static double rounding_step(samples s, double nothing) {
    double step = INFINITY, before[3] = {0};
    for (size_t i = 1; i < s.count; i++) {
        double difference = s.value[i] - s.value[i - 1];
        for (int order = 0; order < 3; order++) {
            step = fabs(difference) > nothing ? fmin(step, fabs(difference)) : step;
            const double next = difference - before[order];
            before[order] = difference;
            difference = next;
        }
    }
    for (size_t i = 1; i < s.count; i++) {
        if (fabs(remainder(s.value[i] - s.value[i - 1], step)) > 0.01 * step) {
            return 0;
        }
    }
    return isfinite(step) ? step : 0;
}

// The step of the largest values, where all are written with the same number of digits, as by %g.
// No table is trusted beyond single precision.
static double last_digit(samples s, double largest) {
    int digits = 1;
    for (size_t i = 0; i < s.count && digits < FLT_DECIMAL_DIG; i++) {
        const double size = fabs(s.value[i]);
        const double leading = size > 1e-11 * largest ? size / pow(10, floor(log10(size))) : 0;
        while (digits < FLT_DECIMAL_DIG && fabs(remainder(leading, pow(10, 1 - digits))) > 1e-12) {
            digits++;
        }
    }
    return fmax(pow(10, floor(log10(largest)) + 1 - digits), FLT_EPSILON * largest);
}

// Exact ramps bend at few rows. So may a rounded ramp, but then back at the next row.
static bool are_exact_ramps(samples s, double nothing) {
    double before = 0;
    size_t moving = 0, bent = 0;
    for (size_t i = 1; i + 1 < s.count; i++) {
        const double bend =
            (samples_slope(s, i) - samples_slope(s, i - 1)) * (s.time[i + 1] - s.time[i - 1]);
        if (bend * before < 0 && fmin(fabs(bend), fabs(before)) > nothing) {
            return false;
        }
        moving += s.value[i - 1] != s.value[i + 1];
        bent += fabs(bend) > nothing;
        before = bend;
    }
    return 4 * bent <= moving;
}

double samples_tolerance(samples s, double share, double *scratch) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < s.count; i++) {
        low = fmin(low, s.value[i]);
        high = fmax(high, s.value[i]);
    }
    const double largest = fmax(fabs(low), fabs(high));
    const double nothing = 1e-11 * largest, most = share * (high - low);
    if (are_exact_ramps(s, nothing)) {
        return nothing;
    }
    const double step = fmax(rounding_step(s, nothing), last_digit(s, largest));
    // Noise shows in every order. A path's own detail is missing from the low or the high ones.
    const double deviations = 4.5;
    const double noise = deviations * fmin(fmin(scatter(s, 3, scratch), scatter(s, 5, scratch)),
                                           scatter(s, HIGHEST_ORDER, scratch));
    return fmax(nothing, fmax(step <= most ? step : 0, noise <= most / 4 ? noise : 0));
}

double samples_end_derivative(samples s, bool last, int order) {
    const size_t count = s.count < BAND ? s.count : BAND;
    double time[BAND] = {0}, newton[BAND] = {0};
    for (size_t k = 0; k < count; k++) {
        time[k] = s.time[last ? s.count - 1 - k : k];
        newton[k] = s.value[last ? s.count - 1 - k : k];
    }
    for (size_t level = 1; level < count; level++) {
        for (size_t k = count - 1; k >= level; k--) {
            newton[k] = (newton[k] - newton[k - 1]) / (time[k] - time[k - level]);
        }
    }
    double value = 0, first = 0, second = 0;
    for (size_t k = count; k-- > 0;) {
        second = second * (time[0] - time[k]) + 2 * first;
        first = first * (time[0] - time[k]) + value;
        value = value * (time[0] - time[k]) + newton[k];
    }
    return order == 1 ? first : second;
}

// Least squares for the corrections to the values, as a banded triangle. Givens rotations keep the
// precision that normal equations would lose at these weights.
typedef struct triangle {
    samples of;
    double (*band)[BAND], *right;
} triangle;

// Asks that the weighted sum of the corrected values from `first` on be 0. The weights sum to 0.
static void add_equation(const triangle *t, size_t first, double weights[BAND]) {
    double right = 0;
    for (size_t k = 0; k < BAND; k++) {
        right -= weights[k] * (t->of.value[first + k] - t->of.value[first]);
    }
    for (size_t j = 0; j < BAND; j++) {
        double *row = t->band[first + j];
        const double length = sqrt(row[0] * row[0] + weights[j] * weights[j]);
        const double cosine = row[0] / length, sine = weights[j] / length;
        for (size_t k = j; k < BAND; k++) {
            const double upper = row[k - j];
            row[k - j] = cosine * upper + sine * weights[k];
            weights[k] = cosine * weights[k] - sine * upper;
        }
        const double upper = t->right[first + j];
        t->right[first + j] = cosine * upper + sine * right;
        right = cosine * right - sine * upper;
    }
}

static const double binding = 1e6; // the weight of what must hold, where a row has 1

static void add_rest(const triangle *t, bool last, double interval) {
    const size_t first = last ? t->of.count - BAND : 0;
    double weights[BAND];
    for (size_t k = 0; k < BAND; k++) {
        double unit[BAND] = {0};
        unit[k] = binding * interval;
        weights[k] = samples_end_derivative((samples){t->of.time + first, unit, BAND}, last, 1);
    }
    add_equation(t, first, weights);
}

// Whittaker's smoother (Eilers 2003), which here averages over about `width[i]` rows at row i.
static void find_corrections(const triangle *t, const double *width, const bool rests[2],
                             double *correction) {
    const size_t count = t->of.count;
    const double interval = (t->of.time[count - 1] - t->of.time[0]) / (double)(count - 1);
    memset(t->band, 0, count * sizeof *t->band);
    for (size_t i = 0; i < count; i++) {
        t->band[i][0] = i == 0 || i == count - 1 ? binding : 1;
        t->right[i] = 0;
    }
    if (rests[0]) {
        add_rest(t, false, interval);
    }
    for (size_t i = 0; i + BAND <= count; i++) {
        double weights[BAND];
        difference_weights(t->of.time + i, BAND, interval * width[i + BAND / 2], weights);
        for (size_t k = 0; k < BAND; k++) {
            weights[k] *= 24; // from the divided difference to the derivative
        }
        add_equation(t, i, weights);
    }
    if (rests[1]) {
        add_rest(t, true, interval);
    }
    for (size_t i = count; i-- > 0;) {
        double sum = t->right[i];
        for (size_t k = 1; k < BAND && i + k < count; k++) {
            sum -= t->band[i][k] * correction[i + k];
        }
        correction[i] = sum / t->band[i][0];
    }
}

// Narrows the smoother around each row that it misses. Returns whether there is one.
static bool narrow(size_t count, const double *correction, double tolerance, double *width,
                   double *reach) {
    bool misses = false;
    double ahead = 0, behind = 0;
    for (size_t i = 0; i < count; i++) {
        const bool missed = !(fabs(correction[i]) <= tolerance);
        misses |= missed;
        reach[i] = ahead = fmax(ahead - 1, missed ? 3 * width[i] + BAND : 0);
    }
    for (size_t i = count; i-- > 0;) {
        behind = fmax(behind - 1, reach[i]);
        width[i] *= behind > 0 ? 0.75 : 1;
    }
    return misses;
}

void samples_smooth(samples s, double tolerance, const bool rests[2], double *smooth,
                    double *scratch) {
    enum { WIDEST = 200, ROUNDS = 40 }; // rows, as far as doubles allow; and enough to reach none
    double *width = scratch;
    const triangle t = {s, (double(*)[BAND])(scratch + 2 * s.count), scratch + s.count};
    for (size_t i = 0; i < s.count; i++) {
        width[i] = fmin(WIDEST, (double)s.count / 2);
    }
    bool fits = false;
    for (int round = 0; round < ROUNDS && s.count >= BAND && !fits; round++) {
        find_corrections(&t, width, rests, smooth);
        fits = !narrow(s.count, smooth, tolerance, width, t.right);
    }
    for (size_t i = 0; i < s.count; i++) {
        smooth[i] = s.value[i] + (fits && i > 0 && i + 1 < s.count ? smooth[i] : 0);
    }
}
