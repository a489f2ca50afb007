#include "bench/measure.h"

#include "ordering.h"
#include "platform/job.h"
#include "status.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_STEPS = 200 };

static shoal_status advance(shoal_sim *sim, uint64_t step, double time, shoal_error *error) {
    while (!job_interrupted() && !shoal_reached(sim, step, time)) {
        TRY(shoal_advance(sim, step, time, 1, error));
    }
    return job_interrupted() ? FAIL(error, SHOAL_FAILED, "interrupted") : SHOAL_OK;
}

static shoal_status start_warm(const options *opts, const shoal_desc *desc, measurement *m,
                               shoal_error *error) {
    shoal_destroy(m->sim);
    m->sim = NULL;
    TRY(shoal_create(desc, &m->sim, error));
    TRY(advance(m->sim, opts->warmup, INFINITY, error));
    return advance(m->sim, UINT64_MAX, opts->from, error);
}

// A fast step is worth nothing if it lost particles or gave other bits than before.
static shoal_status check_state(measurement *m, const shoal_state *before, bool first,
                                shoal_error *error) {
    const shoal_state *after = shoal_state_of(m->sim);
    if (after->fluid + after->agents + after->removed - after->emitted !=
        before->fluid + before->agents + before->removed - before->emitted) {
        return FAIL(error, SHOAL_UNSTABLE, "particles went missing");
    }
    uint64_t hash = 0;
    TRY(shoal_hash(m->sim, &hash, error));
    if (!first && hash != m->state_hash) {
        return FAIL(error, SHOAL_UNSTABLE,
                    "two runs from the same start ended in different states");
    }
    m->state_hash = hash;
    return SHOAL_OK;
}

static shoal_status time_steps(const options *opts, measurement *m, bool first, double *seconds,
                               shoal_error *error) {
    const shoal_state *state = shoal_state_of(m->sim), before = *state;
    const bool has_stop = opts->steps != NO_STEP_LIMIT || isfinite(opts->time);
    const uint64_t steps = has_stop ? opts->steps : DEFAULT_STEPS;
    const uint64_t last_step = steps < UINT64_MAX - before.step ? before.step + steps : UINT64_MAX;
    TRY(advance(m->sim, last_step, opts->time, error));
    m->steps = state->step - before.step;
    m->simulated_seconds = state->time - before.time;
    *seconds = state->stepping_seconds - before.stepping_seconds;
    if (m->steps == 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "the warm-up ends at %g s, which is past --time %g",
                    before.time, opts->time);
    }
    return check_state(m, &before, first, error);
}

double sort_for_median(double *times, size_t count) {
    sort_doubles(times, count);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

static shoal_status time_whole_steps(const options *opts, const shoal_desc *desc, measurement *m,
                                     double *seconds, shoal_error *error) {
    const size_t count = (size_t)m->repeats;
    for (size_t i = 0; i < count; i++) {
        TRY(start_warm(opts, desc, m, error));
        TRY(time_steps(opts, m, i == 0, &seconds[i], error));
        m->wall_seconds += seconds[i];
    }
    const double to_ms_per_step = 1e3 / (double)m->steps;
    m->ms_median = to_ms_per_step * sort_for_median(seconds, count);
    m->ms_min = to_ms_per_step * seconds[0];
    m->ms_max = to_ms_per_step * seconds[count - 1];
    return SHOAL_OK;
}

// The stages' clocks slow a step, so they get a pass of their own.
static shoal_status time_stages(const options *opts, const shoal_desc *desc, measurement *m,
                                shoal_error *error) {
    uint64_t pairs_before = 0, pairs_after = 0;
    TRY(start_warm(opts, desc, m, error));
    TRY(shoal_count_pairs(m->sim, &pairs_before, error));
    shoal_time_stages(m->sim, true);
    TRY(time_steps(opts, m, false, &(double){0}, error));
    TRY(shoal_count_pairs(m->sim, &pairs_after, error));
    m->pairs = (pairs_before + pairs_after) / 2;
    return SHOAL_OK;
}

shoal_status measure(const options *opts, const shoal_desc *desc, measurement *m,
                     shoal_error *error) {
    *m = (measurement){.repeats = opts->repeat ? opts->repeat : DEFAULT_REPEATS};
    double *seconds = calloc((size_t)m->repeats, sizeof *seconds);
    const shoal_status status =
        seconds ? time_whole_steps(opts, desc, m, seconds, error) : FAIL_NO_MEMORY(error);
    free(seconds);
    return status == SHOAL_OK ? time_stages(opts, desc, m, error) : status;
}
