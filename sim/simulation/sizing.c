#include "simulation/sizing.h"

#include "input/limits.h"
#include "platform/memory.h"

#include <inttypes.h>

static const double usable_share = 0.92; // of a device's memory; drivers need some for themselves
static const double filled_share = 0.9;  // of that, up to which particles are let in
static const double spare_records = 256; // that a buffer has beyond its particles, at most

world_size size_of(const world *w) {
    const grid_box box = world_box(w);
    world_size size = {0};
    FOR_EACH_POPULATION (pop, w) {
        const uint64_t count = world_share_of(w, pop->first_count);
        const size_t tables =
            grid_table_bytes(population_grid_tuning(pop), &box, &pop->needs, count);
        size_t widest = 0;
        size.particles += pop->first_count;
        size.bytes += count * population_bytes_each(pop, &widest) + tables + pop->bytes_once;
        size.bytes_once += pop->bytes_once;
        size.largest_buffer =
            fmax(size.largest_buffer, ((double)count + spare_records) * (double)widest);
        size.populations++;
    }
    return size;
}

// A CPU's buffers are the process's own memory, and PoCL aborts when that runs out. The driver has
// yet to take some of it, for its compiler and for a heap in each thread.
static double process_bytes(const compute_traits *device) {
    const double left = device->is_cpu ? fmax(memory_left(), 1) : INFINITY;
    return usable_share * (left - fmin(0x1p28 + 0x1p26 * (double)device->units, left / 2));
}

double size_usable(const compute_traits *device) {
    return fmin(usable_share * (double)device->global_bytes, process_bytes(device));
}

// How many times over the world fills the device, by the limit that it presses hardest.
static double excess_of(world_size size, const compute_traits *device, double usable,
                        const char **limit) {
    const double of_memory = (double)size.bytes / usable,
                 of_buffer = size.largest_buffer / (double)device->max_buffer_bytes;
    *limit = of_buffer > of_memory ? "largest buffer"
             : usable < usable_share * (double)device->global_bytes
                 ? "memory that this process may take (by its ulimit or cgroup)"
                 : "memory";
    return fmax(of_memory, of_buffer);
}

// The populations share the spare memory evenly.
static void give_room(world *w, world_size size, const compute_traits *device, double usable) {
    const double spare = (filled_share * usable - (double)size.bytes) / size.populations;
    FOR_EACH_POPULATION (pop, w) {
        size_t widest = 0;
        const double start = (double)world_share_of(w, pop->first_count),
                     each = (double)population_bytes_each(pop, &widest);
        const double most = fmin(start + spare / each,
                                 (double)device->max_buffer_bytes / (double)widest - spare_records);
        pop->room = (size_t)fmax(fmin(most, (double)MAX_PARTICLES), start);
    }
}

shoal_status size_fit(world *w, const compute_traits *device, double usable, shoal_error *error) {
    const char *limit = NULL;
    const bool has_room_for_caches = excess_of(size_of(w), device, usable, &limit) <= 1;
    FOR_EACH_POPULATION (pop, w) {
        pop->keeps_caches &= has_room_for_caches;
    }
    const world_size size = size_of(w);
    const double excess = excess_of(size, device, usable, &limit);
    if (excess > 1 && (double)size.bytes_once > usable && size.bytes_once > size.bytes / 2) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "the flocks' far field needs %" PRIu64
                    " MiB and does not fit the %s of %s. Have fewer flocks, or no long_range",
                    size.bytes_once >> 20, limit, device->name);
    }
    if (excess > 1) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%" PRIu64 " particles need %" PRIu64
                    " MiB%s and do not fit the %s of %s; about %" PRIu64
                    " fit. Ask for fewer, for example with -n",
                    size.particles, size.bytes >> 20, w->ranks ? " on each rank" : "", limit,
                    device->name, (uint64_t)(filled_share * (double)size.particles / excess));
    }
    give_room(w, size, device, usable);
    return SHOAL_OK;
}

shoal_status shoal_estimate(const shoal_scene *scene, uint64_t *particles, uint64_t *device_bytes,
                            shoal_error *error) {
    NEEDS(scene && particles && device_bytes, error);
    const tuning tuned = tuning_default();
    world *w = NULL;
    const shoal_status status = world_plan(scene, &tuned, NULL, &w, error);
    const world_size size = status == SHOAL_OK ? size_of(w) : (world_size){0};
    *particles = size.particles;
    *device_bytes = size.bytes;
    world_destroy(w);
    return status;
}

shoal_status shoal_check_fit(const shoal_scene *scene, cl_device_id device, shoal_error *error) {
    NEEDS(scene, error);
    TRY(device ? SHOAL_OK : shoal_device_find(NULL, &device, error));
    const compute_traits traits = compute_traits_of(device);
    tuning tuned;
    if (tuning_for(&traits, &tuned, error) != SHOAL_OK) {
        return SHOAL_FAILED; // a wrong SHOAL_TUNE says nothing of the scene's size
    }
    world *w = NULL;
    shoal_status status = world_plan(scene, &tuned, NULL, &w, error);
    status = status == SHOAL_OK ? size_fit(w, &traits, size_usable(&traits), error) : status;
    world_destroy(w);
    return status;
}
