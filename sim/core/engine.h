// The device and the clock.
//
// Device failures are sticky (see compute.h), so most functions that enqueue work return nothing,
// and engine_status reports the first failure.
#ifndef SIM_CORE_ENGINE_H
#define SIM_CORE_ENGINE_H

#include "compute/passes.h"
#include "compute/pool.h"
#include "core/stages.h"
#include "core/tuning.h"
#include "kernels/core/clock.h"
#include "status.h"

#include <clprim/clprim.h>

extern const embedded_file shoal_kernels[];

typedef struct engine {
    compute compute;
    clprim *primitives;
    compiled_programs programs;
    tuning tuning;
    stage_timer stages;
    shoal_sort sort;

    cl_mem clock;
    program clock_program;
    step_clock now;      // the clock as the host last saw it
    clock_limits limits; // of the batch under way
    u64 queued_step;     // the step being queued, unless the clock stops before it
    double tick_seconds; // 0 until the clock is configured
} engine;

// On the description's queue or device. Close it after a failure too.
shoal_status engine_open(engine *e, const shoal_desc *desc, shoal_error *error);
// With the queue, the compiled programs and the primitives of `lender`, which must outlive it.
void engine_borrow(engine *e, engine *lender);
// Before it has any buffer or program. Calls of clprim then fail.
void engine_use_pool(engine *e, buffer_pool *pool);
void engine_close(engine *e);

shoal_status engine_status(const engine *e, shoal_error *error);
// Makes a failure of clprim the engine's.
void engine_check(engine *e, clprim_status status);

// Whether the step being queued was taken back, and so has had its first stages already.
static inline bool engine_retakes(const engine *e) {
    return e->now.retaking && e->queued_step == e->now.step;
}

static inline double engine_seconds(const engine *e, u64 ticks) {
    return (double)ticks * e->tick_seconds;
}

// Ends the stage `name` of a step.
static inline void engine_stage(engine *e, const char *name) {
    stages_mark(&e->stages, &e->compute, name);
}

// With one work-item for each item.
void engine_run(const engine *e, program *p, const pass *which, size_t items);
#define ONE_ITEM ((compute_range){.items = 1, .group = 1})
// As compute_zero, but with clprim's kernel in place of the driver's fill.
void engine_zero(engine *e, cl_mem buffer, size_t size);

// ---- clock.c

// In seconds.
typedef struct step_limits {
    double longest, first;
    double shortest; // where kernels propose steps: one below this is a collapse
} step_limits;

// At time 0, and again for each new world.
void clock_create(engine *e);
// `fixed_step` may be NAN. The first call also fixes the length of a tick.
void clock_configure(engine *e, step_limits limits, double fixed_step);
// Lets the program's passes read `clock`.
void clock_bind(const engine *e, program *p);
// Copies `now` to the device, and back.
void clock_send(engine *e);
void clock_fetch(engine *e);
// The clock then runs until it reaches either stop.
void clock_start_batch(engine *e, u64 stop_step, u64 stop_ticks);
void clock_end_step(engine *e);
// The first tick that counts as `time`, which decimal fractions miss by a hair.
u64 clock_tick_at(const engine *e, double time);

#endif
