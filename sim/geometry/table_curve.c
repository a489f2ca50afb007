// Each column is cut at long gaps into runs. A dense run is cut at its holds and corners into
// stretches, and a stretch is freed of its rounding and joined by a cubic spline. The rest is
// straight. docs/tables.md states the rule.
#include "geometry/table_curve.h"

#include "geometry/samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A dense run has this many rows at up to this mean interval in seconds, or many at any interval.
enum { FEWEST_QUICK_ROWS = 8, FEWEST_SLOW_ROWS = 30 };
static const double quick_interval = 0.101;

typedef struct column {
    samples rows;
    double *value;            // of the curve at each row
    double *leaves, *arrives; // its slopes at both ends of the interval after each row
    double *dense;            // 1 for an interval in a dense run
    double *scratch;
    double tolerance; // of the run at hand
} column;

static column column_between(column c, size_t first, size_t last) {
    c.rows = samples_between(c.rows, first, last);
    c.value += first;
    c.leaves += first;
    c.arrives += first;
    c.dense += first;
    return c;
}

static size_t within(size_t value, size_t low, size_t high) {
    return value < low ? low : value > high ? high : value;
}

static double interval_after(samples s, size_t i) {
    return s.time[i + 1] - s.time[i];
}

// The acceleration that a row and its two neighbours show.
static double bend_at(samples s, size_t i) {
    return 2 * (samples_slope(s, i) - samples_slope(s, i - 1)) / (s.time[i + 1] - s.time[i - 1]);
}

// How much of that may come from rounding.
static double bend_doubt(const column *c, size_t i) {
    return 3 * c->tolerance / (interval_after(c->rows, i - 1) * interval_after(c->rows, i));
}

// Whether the acceleration mostly carries over from row to row, as in a sine of 8 rows a period.
static bool is_gentle(const column *c) {
    const samples s = c->rows;
    size_t abrupt = 0;
    for (size_t i = 1; i + 2 < s.count; i++) {
        double largest = 0;
        for (size_t k = i > 1 ? i - 1 : 1; k <= i + 2 && k + 1 < s.count; k++) {
            largest = fmax(largest, fabs(bend_at(s, k)));
        }
        abrupt += !(fabs(bend_at(s, i + 1) - bend_at(s, i)) <=
                    0.8 * largest + bend_doubt(c, i) + bend_doubt(c, i + 1));
    }
    return 3 * abrupt <= s.count - 3;
}

// A corner that falls between two rows bends both, so one neighbour may be as sharp.
static bool is_corner(const column *c, size_t i) {
    const double bend = fabs(bend_at(c->rows, i)) - bend_doubt(c, i);
    size_t rivals = 0;
    bool stands_alone = i > 1 && i + 2 < c->rows.count;
    const size_t middle = i + 5 < c->rows.count ? i : c->rows.count - 5;
    const size_t first = middle > 3 ? middle - 3 : 1;
    for (size_t k = first; k < first + 7 && k + 1 < c->rows.count; k++) {
        const double other = fabs(bend_at(c->rows, k));
        rivals += k != i && 2 * other >= bend;
        stands_alone &= (k + 1 != i && k != i + 1) || 4 * other < bend;
    }
    return bend > 0 && (rivals <= 1 || stands_alone);
}

// Rounding also flattens a crest, but as far again from its middle a crest has hardly fallen.
static bool is_hold(const column *c, size_t first, size_t last) {
    const samples s = c->rows;
    const size_t reach = (last - first) / 2 + 1;
    double moved = 0;
    for (size_t i = first > reach ? first - reach : 0; i <= last + reach && i < s.count; i++) {
        moved = fmax(moved, fabs(s.value[i] - s.value[first]));
    }
    return last - first >= 2 && (moved > 8 * c->tolerance || last - first + 1 == s.count);
}

// The clamped cubic spline, whose acceleration is continuous, by the tridiagonal algorithm.
static void join_by_spline(const column *c, const bool rests[2]) {
    const samples s = {c->rows.time, c->value, c->rows.count};
    const size_t last = s.count - 1;
    double *upper = c->scratch;
    upper[0] = 0;
    c->leaves[0] = rests[0] ? 0 : samples_end_derivative(s, false, 1);
    for (size_t i = 1; i < last; i++) {
        const double before = interval_after(s, i - 1), after = interval_after(s, i);
        const double pivot = 2 * (before + after) - after * upper[i - 1];
        const double right = 3 * (after * samples_slope(s, i - 1) + before * samples_slope(s, i));
        upper[i] = before / pivot;
        c->leaves[i] = (right - after * c->leaves[i - 1]) / pivot;
    }
    c->arrives[last - 1] = rests[1] ? 0 : samples_end_derivative(s, true, 1);
    for (size_t i = last - 1; i > 0; i--) {
        c->arrives[i - 1] = c->leaves[i] -= upper[i] * c->arrives[i];
    }
}

// Within these slopes a cubic stays between its ends (Fritsch and Carlson 1980).
static double monotone_slope(double slope, double chord) {
    return fmin(fmax(slope, fmin(0, 3 * chord)), fmax(0, 3 * chord));
}

// Only where the rows turn back may the curve pass beyond them, to the crest that they imply.
static void forbid_overshoot(const column *c, bool starts_freely) {
    const samples s = {c->rows.time, c->value, c->rows.count};
    for (size_t i = starts_freely; i + 1 < s.count; i++) {
        const double chord = samples_slope(s, i);
        const double before = i > 0 ? samples_slope(s, i - 1) : chord;
        const double after = i + 2 < s.count ? samples_slope(s, i + 1) : chord;
        if (before * after < 0) {
            continue;
        }
        c->leaves[i] = monotone_slope(c->leaves[i], chord);
        c->arrives[i] = monotone_slope(c->arrives[i], chord);
        if (i > 0) {
            c->arrives[i - 1] = c->leaves[i];
        }
        if (i + 2 < s.count) {
            c->leaves[i + 1] = c->arrives[i];
        }
    }
}

static size_t row_from_end(const column *c, bool last, size_t rows) {
    return last ? c->rows.count - 1 - rows : rows;
}

// How many rows from this end are equal to it, and from which side the others lead up to them.
static size_t flat_rows(const column *c, bool last, double *side) {
    const double end = c->rows.value[row_from_end(c, last, 0)];
    size_t flat = 1;
    while (flat + 1 < c->rows.count && c->rows.value[row_from_end(c, last, flat)] == end) {
        flat++;
    }
    *side = c->rows.value[row_from_end(c, last, flat)] - end;
    return flat;
}

// How many rows from a flat end the smoothed values pass furthest beyond it; 0 if they do not.
static size_t crest_beyond_end(const column *c, bool last) {
    double side = 0;
    const size_t flat = flat_rows(c, last, &side);
    size_t crest = 0;
    for (size_t k = 1; k < flat; k++) {
        const double rise =
            c->value[row_from_end(c, last, k)] - c->value[row_from_end(c, last, crest)];
        crest = rise * side < 0 ? k : crest;
    }
    return crest;
}

// Smoothing may not carry the rows that lead up to a place of rest past it.
static void keep_short_of_end(const column *c, bool last) {
    const double end = c->rows.value[row_from_end(c, last, 0)];
    double side = 0;
    flat_rows(c, last, &side);
    for (size_t k = 1; k < c->rows.count; k++) {
        const size_t i = row_from_end(c, last, k);
        const double away = c->rows.value[i] - end;
        if (away * side < 0 || fabs(away) > 2 * c->tolerance) {
            return;
        }
        c->value[i] = (c->value[i] - end) * side < 0 ? end : c->value[i];
    }
}

// Whether the stretch comes to rest at this end rather than stopping dead. If so, `rows` says
// how much further on, since rounding hides the last of its way.
static bool comes_to_rest(const column *c, bool last, double interval, size_t *rows) {
    const samples s = {c->rows.time, c->value, c->rows.count};
    const double outwards = samples_end_derivative(s, last, 1) * (last ? 1 : -1);
    const double bend = samples_end_derivative(s, last, 2);
    const bool rests =
        fabs(outwards) <= 1.5 * fabs(bend) * interval + 2 * sqrt(fabs(bend) * c->tolerance);
    const bool slows = rests && outwards * bend < 0;
    *rows = slows ? (size_t)fmin(round(-outwards / bend / interval), (double)s.count) : 0;
    return rests;
}

// Leaves the rows that the stretch gives up as they are in the table.
static column smooth_again(const column *run, const column *before, size_t first, size_t last,
                           const bool rests[2]) {
    memcpy(before->value, before->rows.value, before->rows.count * sizeof *before->value);
    const column c = column_between(*run, first, last);
    samples_smooth(c.rows, c.tolerance, rests, c.value, c.scratch);
    return c;
}

// `spare` counts the rows of the holds on both sides that the stretch may take.
static void curve_stretch(const column *run, size_t first, size_t last, const size_t spare[2]) {
    bool rests[2] = {false, false};
    column c = column_between(*run, first, last);
    if (last - first < 4) {
        join_by_spline(&c, rests);
        forbid_overshoot(&c, false);
        return;
    }
    // A dead stop may fall anywhere in the interval next to its hold. Where the rows are exact
    // enough to show that, the interval stays straight.
    const double outermost[2] = {interval_after(run->rows, first),
                                 interval_after(run->rows, last - 1)};
    size_t cut[2], more[2];
    for (int end = 0; end < 2; end++) {
        const double *given = c.rows.value;
        const double step = given[row_from_end(&c, end, 1)] - given[row_from_end(&c, end, 2)];
        cut[end] = spare[end] > 0 && fabs(step) > 1.5 * c.tolerance;
    }
    first += cut[0];
    last -= cut[1];
    c = smooth_again(run, &c, first, last, rests);
    for (int end = 0; end < 2; end++) {
        size_t rows = 0;
        rests[end] = spare[end] > 0 && comes_to_rest(&c, end, outermost[end], &rows);
        more[end] = rests[end] ? within(rows, cut[end], cut[end] + spare[end]) : 0;
    }
    if (rests[0] || rests[1]) {
        first -= more[0];
        last += more[1];
        c = smooth_again(run, &c, first, last, rests);
    }
    // What would pass a flat end and come back to it rests at its crest instead.
    const size_t crest[2] = {crest_beyond_end(&c, false), crest_beyond_end(&c, true)};
    if (crest[0] + crest[1] > 0 && crest[0] + crest[1] < last - first) {
        rests[0] |= crest[0] > 0;
        rests[1] |= crest[1] > 0;
        first += crest[0];
        last -= crest[1];
        c = smooth_again(run, &c, first, last, rests);
    }
    for (int end = 0; end < 2; end++) {
        if (rests[end] || spare[end] > 0) {
            keep_short_of_end(&c, end);
        }
    }
    join_by_spline(&c, rests);
    forbid_overshoot(&c, first == 0 && !rests[0]);
}

static void curve_between_holds(const column *run, size_t first, size_t last, size_t spare_before,
                                size_t spare_after) {
    size_t from = first;
    for (size_t i = first + 1; i <= last; i++) {
        if (i == last || is_corner(run, i)) {
            const size_t spare[2] = {from == first ? spare_before : 0, i == last ? spare_after : 0};
            curve_stretch(run, from, i, spare);
            from = i;
        }
    }
}

static void curve_run_if_dense(column c) {
    const samples s = c.rows;
    const size_t last = s.count - 1;
    const bool quick = s.time[last] - s.time[0] <= quick_interval * (double)last;
    if (s.count < (quick ? FEWEST_QUICK_ROWS : FEWEST_SLOW_ROWS)) {
        return;
    }
    // Few or slow rows in round numbers are more likely typed than rounded.
    const double coarsest_share = quick ? fmin(0.002 * (double)s.count, 0.1) : 0.002;
    c.tolerance = samples_tolerance(s, coarsest_share, c.scratch);
    if (!is_gentle(&c)) {
        return;
    }
    size_t from = 0, spare = 0;
    for (size_t i = 0, same = 0; i <= last; i = ++same) {
        while (same < last && s.value[same + 1] == s.value[i]) {
            same++;
        }
        if (is_hold(&c, i, same)) {
            curve_between_holds(&c, from, i, spare, (same - i) / 2);
            from = same;
            spare = (same - i) / 2;
        }
    }
    curve_between_holds(&c, from, last, spare, 0);
    for (size_t i = 0; i < last; i++) {
        c.dense[i] = 1;
    }
}

// Sparse rows say little about a curve, so it keeps between them and starts and ends at rest. The
// slope at a row is a harmonic mean of its chords (Fritsch and Butland 1984).
static void ease_sparse_rows(const column *c) {
    const samples s = c->rows;
    for (size_t i = 0; i < s.count; i++) {
        const bool has_before = i > 0, has_after = i + 1 < s.count;
        const double before = has_before ? samples_slope(s, i - 1) : 0;
        const double after = has_after ? samples_slope(s, i) : 0;
        double slope = 0;
        if (before * after > 0) {
            const double share = (1 + interval_after(s, i) / (s.time[i + 1] - s.time[i - 1])) / 3;
            slope = 1 / (share / before + (1 - share) / after);
        }
        const bool dense_before = has_before && c->dense[i - 1] != 0;
        const bool dense_after = has_after && c->dense[i] != 0;
        if (has_before && !dense_before) {
            c->arrives[i - 1] = monotone_slope(dense_after ? c->leaves[i] : slope, before);
        }
        if (has_after && !dense_after) {
            c->leaves[i] = monotone_slope(dense_before ? c->arrives[i - 1] : slope, after);
        }
    }
}

static void curve_column(const column *c, scene_interpolation interpolation) {
    const samples s = c->rows;
    const size_t last = s.count - 1;
    for (size_t i = 0; i < last; i++) {
        c->leaves[i] = c->arrives[i] = samples_slope(s, i);
        c->dense[i] = 0;
        c->scratch[i] = interval_after(s, i);
    }
    const double gap = fmax(1.5 * quick_interval, 4 * median_of(c->scratch, last));
    for (size_t first = 0, i = 0; i <= last; i++) {
        if (i == last || interval_after(s, i) > gap) {
            curve_run_if_dense(column_between(*c, first, i));
            first = i + 1;
        }
    }
    if (interpolation == SCENE_SMOOTH) {
        ease_sparse_rows(c);
    }
}

static void store_column(const column *c, int index, curve_piece *pieces) {
    const samples s = {c->rows.time, c->value, c->rows.count};
    for (size_t i = 0; i + 1 < s.count; i++) {
        const double interval = interval_after(s, i), chord = samples_slope(s, i);
        const double early = c->leaves[i] - chord, late = c->arrives[i] - chord;
        curve_piece *piece = &pieces[i];
        piece->terms[0][index] = s.value[i];
        piece->terms[1][index] = c->leaves[i];
        piece->terms[2][index] = -(4 * early + 2 * late) / interval;
        piece->terms[3][index] = 6 * (early + late) / (interval * interval);
        // Ramps stay the straight lines that they are, whatever the arithmetic above has rounded.
        const double *given = c->rows.value + i;
        const double departure = (fabs(early) + fabs(late)) * interval +
                                 fabs(s.value[i] - given[0]) + fabs(s.value[i + 1] - given[1]);
        piece->curved |= departure > 1e-9 * fabs(given[1] - given[0]);
    }
    pieces[s.count - 1].terms[0][index] = s.value[s.count - 1];
}

curve_piece *table_curve(const scene_motion *motion) {
    const size_t count = motion->table_rows;
    curve_piece *pieces = calloc(count, sizeof *pieces);
    if (!pieces || count < 2 || motion->interpolation == SCENE_LINEAR) {
        return pieces;
    }
    double *time = calloc(count, (6 + SMOOTHING_SCRATCH) * sizeof *time);
    if (!time) {
        free(pieces);
        return NULL;
    }
    double *given = time + count;
    const column c = {.rows = {time, given, count},
                      .value = time + 2 * count,
                      .leaves = time + 3 * count,
                      .arrives = time + 4 * count,
                      .dense = time + 5 * count,
                      .scratch = time + 6 * count};
    for (int index = 0; index < CURVE_COLUMNS; index++) {
        for (size_t i = 0; i < count; i++) {
            const scene_waypost *post = &motion->table[i];
            time[i] = post->time;
            c.value[i] = given[i] = index < 3 ? post->offset[index] : post->degrees;
        }
        curve_column(&c, motion->interpolation);
        store_column(&c, index, pieces);
    }
    free(time);
    return pieces;
}

curve_piece curve_piece_after(curve_piece piece, double seconds) {
    double(*d)[CURVE_COLUMNS] = piece.terms;
    for (int k = 0; k < CURVE_COLUMNS; k++) {
        d[0][k] += seconds * (d[1][k] + seconds / 2 * (d[2][k] + seconds / 3 * d[3][k]));
        d[1][k] += seconds * (d[2][k] + seconds / 2 * d[3][k]);
        d[2][k] += seconds * d[3][k];
    }
    return piece;
}
