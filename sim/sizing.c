#include "sizing.h"

#include "emitters/nozzle.h"
#include "input/limits.h"
#include "platform/memory.h"

#include <inttypes.h>

static const double usable_share = 0.92; // of a device's memory; drivers need some for themselves

static const model_type *const model_types[POPULATION_KINDS] = {
    [SHOAL_FLUID] = &fluid_model,
    [SHOAL_AGENTS] = &flocks_model,
};

static void drop_caches(scene_size *size) {
    for (population_size *those = size->of; those < size->of + POPULATION_KINDS; those++) {
        const size_t each = those->plan.cache_bytes_each;
        those->plan.cache_bytes_each = 0;
        those->plan.bytes_each -= each;
        those->bytes_each -= each;
        those->bytes -= each * those->plan.particles;
        size->bytes -= each * those->plan.particles;
    }
}

shoal_status size_scene(const shoal_scene *scene, const shapes *all, const tuning *tuned,
                        scene_size *size, shoal_error *error) {
    *size = (scene_size){0};
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        population_size *those = &size->of[kind];
        if (!model_types[kind]->is_in(scene)) {
            continue;
        }
        those->type = model_types[kind];
        TRY(those->type->plan(scene, all, &those->plan, error));
        if (those->plan.particles > MAX_PARTICLES) {
            char place[512];
            scene_place(scene, kind == SHOAL_FLUID ? "fluid.spacing" : "flocks", place,
                        sizeof place);
            return FAIL(error, SHOAL_BAD_INPUT,
                        "%s: the %s would have about %" PRIu64 " particles, and the limit is %llu",
                        place, those->type->name, those->plan.particles, MAX_PARTICLES);
        }
        those->plan.grid.particles += expected_emission(scene, (shoal_kind)kind);
        those->layout =
            layout_plan(those->plan.scalars ? those->plan.scalars : those->type->scalars,
                        those->type->hot_words, scene->emitter_count > 0, tuned->lanes);
        const grid_shape grid = grid_plan(scene, (double[3]){0}, &those->plan.grid,
                                          tuned->cells_along[kind], tuned->cells_across[kind]);
        those->bytes_each =
            population_bytes_each(&those->layout, scene->sink_count > 0) + those->plan.bytes_each;
        those->bytes = those->plan.particles * those->bytes_each +
                       grid_slots(&grid) * sizeof(cl_uint) + those->plan.bytes_once;
        size->particles += those->plan.particles;
        size->bytes += those->bytes;
    }
    if (!tuned->lists) {
        drop_caches(size);
    }
    return SHOAL_OK;
}

// A CPU's buffers are the process's own memory, and PoCL aborts when that runs out. The driver has
// yet to take some of it, for its compiler and for a heap in each thread.
static double process_bytes(const compute_traits *device) {
    const double left = device->is_cpu ? fmax(memory_left(), 1) : INFINITY;
    return usable_share * (left - fmin(0x1p28 + 0x1p26 * (double)device->units, left / 2));
}

// How many times over the scene fills the device, by the limit that it presses hardest.
static double excess_of(const scene_size *size, const compute_traits *device, const char **limit) {
    double excess = (double)size->bytes / size->usable_bytes;
    *limit = size->usable_bytes < usable_share * (double)device->global_bytes
                 ? "memory that this process may take (by its ulimit or cgroup)"
                 : "memory";
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        const population_size *those = &size->of[kind];
        const double widest =
            fmax((double)layout_bytes_each(&those->layout), (double)those->plan.cache_bytes_each);
        const double largest = ((double)those->plan.particles + 256) * widest;
        if (largest / (double)device->max_buffer_bytes > excess) {
            excess = largest / (double)device->max_buffer_bytes;
            *limit = "largest buffer";
        }
    }
    return excess;
}

shoal_status size_fit(scene_size *size, const compute_traits *device, shoal_error *error) {
    const char *limit = NULL;
    size->usable_bytes = fmin(usable_share * (double)device->global_bytes, process_bytes(device));
    if (excess_of(size, device, &limit) > 1) {
        drop_caches(size);
    }
    const double excess = excess_of(size, device, &limit);
    const uint64_t fixed = size->of[SHOAL_AGENTS].plan.bytes_once;
    if (excess > 1 && (double)fixed > size->usable_bytes && fixed > size->bytes / 2) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "the flocks' far field needs %" PRIu64
                    " MiB and does not fit the %s of %s. Have fewer flocks, or no long_range",
                    fixed >> 20, limit, device->name);
    }
    if (excess > 1) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%" PRIu64 " particles need %" PRIu64
                    " MiB and do not fit the %s of %s; about %" PRIu64
                    " fit. Ask for fewer, for example with -n",
                    size->particles, size->bytes >> 20, limit, device->name,
                    (uint64_t)(0.9 * (double)size->particles / excess));
    }
    return SHOAL_OK;
}

// The populations share the spare memory evenly. A model's largest buffer is at most all that it
// adds.
size_t size_room(const scene_size *size, shoal_kind kind, const compute_traits *device) {
    const population_size *those = &size->of[kind];
    if (!those->type) {
        return 0;
    }
    const double spare = 0.9 * size->usable_bytes - (double)size->bytes;
    const double share = size->of[SHOAL_FLUID].type && size->of[SHOAL_AGENTS].type ? 0.5 : 1;
    const double start = (double)those->plan.particles;
    const double widest =
        fmax((double)layout_bytes_each(&those->layout), (double)those->plan.bytes_each);
    const double most = fmin(start + share * spare / (double)those->bytes_each,
                             (double)device->max_buffer_bytes / widest - 256);
    return (size_t)fmax(fmin(most, (double)MAX_PARTICLES), start);
}

static shoal_status size_from_scratch(const shoal_scene *scene, const tuning *tuned,
                                      scene_size *size, shoal_error *error) {
    shapes all = {0};
    shoal_status status = shapes_create(scene, &all, error);
    if (status == SHOAL_OK) {
        status = size_scene(scene, &all, tuned, size, error);
    }
    shapes_destroy(&all);
    return status;
}

shoal_status shoal_estimate(const shoal_scene *scene, uint64_t *particles, uint64_t *device_bytes,
                            shoal_error *error) {
    const tuning tuned = tuning_default();
    scene_size size = {0};
    const shoal_status status = size_from_scratch(scene, &tuned, &size, error);
    *particles = size.particles;
    *device_bytes = size.bytes;
    return status;
}

shoal_status shoal_check_fit(const shoal_scene *scene, cl_device_id device, shoal_error *error) {
    TRY(device ? SHOAL_OK : shoal_device_find(NULL, &device, error));
    const compute_traits traits = compute_traits_of(device);
    tuning tuned;
    scene_size size;
    if (tuning_for(&traits, &tuned, error) != SHOAL_OK) {
        return SHOAL_FAILED; // a wrong SHOAL_TUNE says nothing of the scene's size
    }
    TRY(size_from_scratch(scene, &tuned, &size, error));
    return size_fit(&size, &traits, error);
}
