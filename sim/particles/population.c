#include "particles/population.h"

enum { MAX_FILES = 64, MAX_ARGS = 32 };
enum { PADDING = 64 }; // lanes read past the last particle, and planes start on a cache line
enum { SORT_SCRATCH_EACH = 12 };

// In the order in which they depend on each other.
static const char *const common_files[] = {
    "kernels/common/shared.h",    "kernels/common/clock.h",       "kernels/common/random.h",
    "kernels/common/lanes.cl",    "kernels/solids/solid.h",       "kernels/solids/distance.cl",
    "kernels/emitters/emitter.h", "kernels/grid/grid.h",          "kernels/particles/world.cl",
    "kernels/grid/cells.cl",      "kernels/particles/motion.cl",  "kernels/grid/ranges.cl",
    "kernels/grid/sieve.cl",      "kernels/grid/neighbours.cl",   "kernels/grid/regroup.cl",
    "kernels/particles/pack.h",   "kernels/particles/inspect.cl", "kernels/probes/probe.h",
    "kernels/probes/place.cl",    "kernels/probes/measure.cl",    "kernels/emitters/emit.cl",
};

static compute_program *build(population *pop, const char *defines, const model_source *source) {
    const char *files[MAX_FILES] = {0};
    memcpy(files, common_files, sizeof common_files);
    for (size_t i = 0; source->files[i] && LENGTH_OF(common_files) + i + 1 < MAX_FILES; i++) {
        files[LENGTH_OF(common_files) + i] = source->files[i];
    }
    return engine_build(pop->engine, defines, files, source->extra,
                        pop->kind == SHOAL_FLUID ? pop->engine->fluid_registers : 0);
}

static bool compile_if_changed(population *pop, const grid_shape *grid,
                               const model_source *source) {
    engine *e = pop->engine;
    text defines = {0};
    text_printf(&defines, "#define POPULATION %d\n#define DIMENSIONS %d\n#define LANES %u\n",
                pop->kind, e->scene->dimensions, e->tuning.lanes);
    text_printf(&defines, "#define ON_CPU %d\n#define NVIDIA_SM %u\n#define SIEVE %d\n",
                e->compute.traits.is_cpu, e->compute.traits.sm,
                e->tuning.lanes == 1 && e->tuning.sieve && grid->sketch_scale > 0);
    layout_define(&pop->layout, &defines);
    grid_define(grid, &defines);
    text_append(&defines, e->solid_defines.data, e->solid_defines.length);
    text_printf(&defines, "%s", source->defines);
    compute_check(&e->compute, defines.failed ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS, "compiling");

    if (compute_ok(&e->compute) && (!pop->program || strcmp(pop->source.data, defines.data) != 0)) {
        compute_program *program = build(pop, defines.data, source);
        if (program) {
            compute_program_destroy(pop->program);
            text_free(&pop->source);
            pop->program = program;
            pop->source = defines;
            return true;
        }
    }
    text_free(&defines);
    return compute_ok(&e->compute);
}

bool population_configure(population *pop, const grid_needs *needs, const model_source *source) {
    engine *e = pop->engine;
    const grid_shape grid = grid_plan(e->scene, e->origin, needs, e->tuning.cells_along[pop->kind],
                                      e->tuning.cells_across[pop->kind]);
    if (!compile_if_changed(pop, &grid, source)) {
        return false;
    }
    pop->grid = grid;
    pop->radius = needs->radius;
    engine_fit(e, &pop->cell_start, (grid_slots(&grid) + 1) * sizeof(cl_uint));
    return true;
}

static void release_scratch(population *pop) {
    cl_mem *scratch[] = {&pop->sorted, &pop->sorted_keys, &pop->order, &pop->flags,
                         &pop->survivors};
    for (size_t i = 0; i < LENGTH_OF(scratch); i++) {
        compute_release(&pop->engine->compute, scratch[i]);
    }
}

void population_destroy(population *pop) {
    release_scratch(pop);
    compute_release(&pop->engine->compute, &pop->state);
    compute_release(&pop->engine->compute, &pop->cell_start);
    compute_program_destroy(pop->program);
    text_free(&pop->source);
}

size_t population_bytes_each(const layout *l, bool has_sinks) {
    return 2 * layout_bytes_each(l) + (has_sinks ? 4 : 2) * sizeof(cl_uint) + SORT_SCRATCH_EACH;
}

static void move_state(population *pop, size_t capacity) {
    compute *c = &pop->engine->compute;
    const size_t word = sizeof(cl_uint), count = pop->state ? population_census(pop)->count : 0;
    cl_mem larger = compute_buffer(c, capacity * layout_bytes_each(&pop->layout));
    for (unsigned i = 0; i < pop->layout.plane_count && count > 0 && compute_ok(c); i++) {
        const plane p = pop->layout.planes[i];
        compute_check(c,
                      clEnqueueCopyBuffer(
                          c->queue, pop->state, larger, p.first_word * pop->capacity * word,
                          p.first_word * capacity * word, p.width * count * word, 0, NULL, NULL),
                      "making room for more particles");
    }
    compute_finish(c);
    compute_release(c, &pop->state);
    pop->state = larger;
    pop->capacity = capacity;
}

bool population_has_room(const population *pop, size_t particles) {
    return particles + PADDING <= pop->capacity;
}

void population_reserve(population *pop, size_t particles) {
    if (population_has_room(pop, particles)) {
        return;
    }
    engine *e = pop->engine;
    // An odd number of cache lines, so that the planes do not compete for the same cache sets.
    const size_t capacity = ((particles + 2 * PADDING - 1) / PADDING | 1) * PADDING;
    release_scratch(pop);
    move_state(pop, capacity);
    const size_t bytes = capacity * sizeof(cl_uint);
    pop->sorted = compute_buffer(&e->compute, capacity * layout_bytes_each(&pop->layout));
    engine_zero(e, pop->sorted, capacity * layout_bytes_each(&pop->layout));
    pop->sorted_keys = compute_buffer(&e->compute, bytes);
    pop->order = compute_buffer(&e->compute, bytes);
    if (e->scene->sink_count > 0) {
        pop->flags = compute_buffer(&e->compute, bytes);
        pop->survivors = compute_buffer(&e->compute, bytes);
    }
}

void population_launch(population *pop, const char *kernel, compute_range range,
                       const compute_arg *args, size_t arg_count) {
    engine *e = pop->engine;
    const cl_ulong capacity = pop->capacity;
    enum { WORLD_ARGS = 10 };
    compute_arg all[MAX_ARGS] = {
        ARG(e->clock),           ARG(pop->state),      ARG(pop->sorted),    ARG(capacity),
        ARG(pop->grid),          ARG(pop->cell_start), ARG(e->environment), ARG(e->solids),
        ARG(e->distance_fields), ARG(e->emitters),
    };
    memcpy(all + WORLD_ARGS, args, arg_count * sizeof *args);
    compute_launch(&e->compute, pop->program, kernel, range, all, WORLD_ARGS + arg_count);
}

void population_pass(population *pop, const char *kernel, const compute_arg *args,
                     size_t arg_count) {
    const engine *e = pop->engine;
    const size_t crowd = population_census(pop)->crowd, group = e->tuning.group;
    // About a tenth of a second's pairs for each launch, but always work for every unit.
    const size_t units = e->compute.traits.units, pairs = 100000000 * units;
    const size_t slice = crowd ? (pairs / crowd / group + units) * group : pop->slots;
    for (size_t first = 0; first < pop->slots; first += slice) {
        const size_t items = pop->slots - first < slice ? pop->slots - first : slice;
        population_launch(pop, kernel, (compute_range){items, group, first}, args, arg_count);
    }
}
