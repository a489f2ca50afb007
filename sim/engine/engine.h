// What every part of one simulation shares: the device, the scene and the clock.
//
// Device failures are sticky (see compute.h), so most functions that enqueue work return nothing,
// and engine_status reports the first failure.
#ifndef SIM_ENGINE_ENGINE_H
#define SIM_ENGINE_ENGINE_H

#include "engine/stages.h"
#include "engine/tuning.h"
#include "kernels/common/clock.h"
#include "scene/scene.h"
#include "status.h"

#include <clprim/clprim.h>

extern const embedded_file shoal_kernels[];

typedef struct engine {
    compute compute;
    clprim *primitives;
    tuning tuning;
    stage_timer stages;
    shoal_sort sort;

    shoal_scene *scene;
    double origin[3]; // positions on the device are relative to this point

    cl_mem clock;
    step_clock now;      // the clock as the host last saw it
    clock_limits limits; // of the batch under way
    u64 queued_step;     // the step being queued, unless the clock stops before it
    double tick_seconds;

    // What the solids, the sinks and the emitters show to the particles.
    environment environment;
    cl_mem solids, sinks, distance_fields, emitters;
    text solid_defines;       // the macros that kernels/solids/distance.cl expects
    unsigned fluid_registers; // a limit, where their code would crowd the fluid's off a GPU

    void (*on_warning)(void *user, const char *message);
    void *user;
} engine;

shoal_status engine_open(engine *e, const shoal_desc *desc, shoal_error *error);
void engine_close(engine *e);

shoal_status engine_status(const engine *e, shoal_error *error);
// Makes a failure of clprim the engine's.
void engine_check(engine *e, clprim_status status);
PRINTF_LIKE(2) void engine_warn(const engine *e, const char *format, ...);

// The first tick that counts as `time`, which decimal fractions miss by a hair.
u64 engine_tick_at(const engine *e, double time);

// Ends the stage `name` of a step.
static inline void engine_stage(engine *e, const char *name) {
    stages_mark(&e->stages, &e->compute, name);
}

// Compiles embedded kernel files after `defines`. A failure is the engine's. Unless `registers`
// is 0, NVIDIA's compiler gives no more to a work-item.
compute_program *engine_build(engine *e, const char *defines, const char *const *files,
                              const embedded_file *extra, unsigned registers);
static inline compute_range engine_range(const engine *e, size_t items) {
    return (compute_range){items, e->tuning.group, 0};
}
#define ONE_ITEM ((compute_range){1, 1, 0})

// A buffer that holds a copy of the bytes.
cl_mem engine_upload(engine *e, const void *bytes, size_t size);
// Replaces the buffer with a larger one, without its content, unless it holds `size` bytes already.
void engine_fit(engine *e, cl_mem *buffer, size_t size);
// As compute_zero, but with clprim's kernel in place of the driver's fill.
void engine_zero(engine *e, cl_mem buffer, size_t size);

static inline float3 device_vector(const double v[3]) {
    return (float3){{(float)v[0], (float)v[1], (float)v[2], 0}};
}
static inline float3 device_point(const engine *e, const double p[3]) {
    return device_vector(
        (double[3]){p[0] - e->origin[0], p[1] - e->origin[1], p[2] - e->origin[2]});
}

#endif
