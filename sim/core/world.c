#include "core/world.h"

#include "input/number.h"
#include "vector.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// Calls a function of every part that has it, and returns from the caller on a failure.
#define TRY_EACH_PART(w, function, error)                                                          \
    FOR_EACH_PART (p, w) {                                                                         \
        TRY(p->type->function ? p->type->function(p, error) : SHOAL_OK);                           \
    }

// Floats are densest near 0, so a scene that lies far from there is moved to it. Any other keeps
// its coordinates, and particles from a file keep their bits.
static void choose_origin(world *w) {
    const scene_domain *domain = &w->scene->domain;
    for (int axis = 0; axis < 3; axis++) {
        const double center = (domain->min[axis] + domain->max[axis]) / 2;
        w->origin[axis] = fabs(center) > 2 * (domain->max[axis] - domain->min[axis]) ? center : 0;
    }
}

static shoal_status make_parts(world *w, shoal_error *error) {
    for (const scene_section *const *listed = scene_sections(w->scene); *listed; listed++) {
        const part_type *type = (const part_type *)*listed;
        if (type->is_in && !type->is_in(w->scene)) {
            continue;
        }
        part *made = w->part_count < MAX_PARTS ? calloc(1, type->size) : NULL;
        if (!made) {
            return FAIL_NO_MEMORY(error);
        }
        *made = (part){type, w};
        w->parts[w->part_count++] = made;
    }
    return SHOAL_OK;
}

static shoal_status foresee(world *w, shoal_error *error) {
    w->steps = (step_limits){INFINITY, INFINITY, 0};
    TRY_EACH_PART(w, foresee, error)
    FOR_EACH_POPULATION (pop, w) {
        TRY(population_check_periods(pop, error));
    }
    return division_check(w, error);
}

shoal_status world_plan(const shoal_scene *scene, const tuning *tuned, const caller *given,
                        world **planned, shoal_error *error) {
    world *w = *planned = calloc(1, sizeof *w);
    if (!w) {
        return FAIL_NO_MEMORY(error);
    }
    w->scene = scene;
    w->tuning = *tuned;
    w->caller = given;
    w->ranks = given ? given->ranks : NULL;
    if (w->ranks) { // halos need the grid's `order`, and go between a solver's iterations
        w->tuning.few = 1;
        w->tuning.phases = 0;
    }
    choose_origin(w);
    TRY(make_parts(w, error));
    TRY_EACH_PART(w, plan, error)
    FOR_EACH_POPULATION (pop, w) {
        TRY(population_finish_plan(pop, error));
    }
    return foresee(w, error);
}

static void describe_environment(world *w) {
    double up[3] = {-w->scene->gravity[0], -w->scene->gravity[1], -w->scene->gravity[2]};
    if (normalize3(up) == 0) {
        up[1] = 1;
    }
    w->env = (environment){device_vector(w->scene->gravity), device_vector(up), w->scene->seed};
}

static shoal_status explain_failure(part *p, shoal_error *error) {
    return p->world->compute->failure == CL_BUILD_PROGRAM_FAILURE && p->type->explain_failure
               ? p->type->explain_failure(p, error)
               : SHOAL_OK;
}

static shoal_status configure(world *w, shoal_error *error) {
    describe_environment(w);
    clock_configure(w->engine, w->steps, w->scene->time_step);
    FOR_EACH_POPULATION (pop, w) {
        population_configure(pop);
    }
    division_configure(w);
    FOR_EACH_PART (p, w) {
        if (p->type->configure && compute_ok(w->compute)) {
            p->type->configure(p);
            TRY(explain_failure(p, error));
        }
    }
    FOR_EACH_POPULATION (pop, w) {
        TRY(engine_status(w->engine, error));
        population_build(pop);
        TRY(explain_failure(pop->model, error));
    }
    return engine_status(w->engine, error);
}

shoal_status world_create(world *w, engine *e, shoal_error *error) {
    w->engine = e;
    w->compute = &e->compute;
    // NVIDIA's assembler fuses by where the operands lie, and so differently in a merged kernel.
    e->programs.unfused = e->compute.traits.is_nvidia && world_is_small(w);
    clock_create(e);
    TRY(division_create(w, error));
    FOR_EACH_POPULATION (pop, w) {
        population_create(pop);
    }
    TRY_EACH_PART(w, create, error)
    return configure(w, error);
}

shoal_status world_configure(world *w, shoal_error *error) {
    TRY(foresee(w, error));
    return configure(w, error);
}

shoal_status world_place(world *w, shoal_error *error) {
    FOR_EACH_POPULATION (pop, w) {
        population_reserve(pop, world_share_of(w, pop->first_count));
    }
    TRY_EACH_PART(w, place, error)
    return engine_status(w->engine, error);
}

void world_destroy(world *w) {
    if (!w) {
        return;
    }
    division_destroy(w);
    FOR_EACH_POPULATION (pop, w) {
        population_destroy(pop);
    }
    FOR_EACH_PART (p, w) {
        if (p->type->destroy) {
            p->type->destroy(p);
        }
        free(p);
    }
    free(w);
}

// ---- For parts

void *world_part(const world *w, const part_type *type) {
    FOR_EACH_PART (p, w) {
        if (p->type == type) {
            return p;
        }
    }
    return NULL;
}

shoal_status world_limit_step(world *w, const population *pop, step_limits limits, double unstable,
                              shoal_error *error) {
    w->steps =
        (step_limits){fmin(w->steps.longest, limits.longest), fmin(w->steps.first, limits.first),
                      fmax(w->steps.shortest, limits.shortest)};
    if (!(w->scene->time_step > unstable)) {
        return SHOAL_OK;
    }
    return FAIL(error, SHOAL_BAD_INPUT,
                "%s: a step of %s s is far beyond what the %s can take; use at most %s s, or auto",
                scene_place(w->scene, "time.step").text,
                number_rounded(w->scene->time_step, 3).text, pop->type->name,
                number_rounded(limits.first, 2).text);
}

void world_warn(const world *w, const char *format, ...) {
    if (w->caller->on_warning) {
        char message[1024];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        w->caller->on_warning(w->caller->user, message);
    }
}

void world_bind_environment(const world *w, program *p, const char *place) {
    program_include(p, "kernels/core/environment.h");
    program_bind_one(p, place, (binding)BIND_STRUCT(world, environment, env), w);
}

bool world_is_small(const world *w) {
    enum { MOST_PARTICLES = 8192 };
    return w->populations[SHOAL_FLUID].first_count + w->populations[SHOAL_AGENTS].first_count <=
           MOST_PARTICLES;
}

grid_box world_box(const world *w) {
    const scene_domain *domain = &w->scene->domain;
    grid_box box = {.dimensions = w->scene->dimensions};
    for (int axis = 0; axis < 3; axis++) {
        box.corner[axis] = domain->min[axis] - w->origin[axis];
        box.size[axis] = domain->max[axis] - domain->min[axis];
        box.periodic[axis] = domain->boundary[axis][0] == SCENE_PERIODIC;
    }
    return box;
}
