#include "observers/volumes/voxels.h"

#include "geometry/solids.h"
#include "vector.h"

voxels voxels_for(const world *w, double radius) {
    const scene_fluid *fluid = &w->scene->fluid;
    const double ratio = fluid->spacing / radius;
    return (voxels){
        .low = {{-FAR_AWAY, -FAR_AWAY, -FAR_AWAY}},
        .high = {{FAR_AWAY, FAR_AWAY, FAR_AWAY}},
        .radius = (float)radius,
        .share = (float)(w->scene->dimensions == 3 ? 21 / (2 * PI) * pow(ratio, 3)
                                                   : 7 / PI * pow(ratio, 2)),
    };
}

double spare_room(const world *w, size_t bytes_each) {
    const compute *c = w->compute;
    const double spare = ((double)c->traits.global_bytes - (double)c->bytes) / 2;
    return fmin(spare, (double)c->traits.max_buffer_bytes) / (double)bytes_each;
}

double common_room(const world *w, size_t bytes_each) {
    return (double)ranks_reduce_one(world_ranks(w), (int64_t)spare_room(w, bytes_each), RANKS_MIN);
}

void voxels_begin_program(const world *w, program *p) {
    const population *pop = &w->populations[SHOAL_FLUID];
    program_begin(p, &w->engine->programs);
    program_bundle(p, "world", "w");
    grid_bind_search(&pop->grid, p, "world.grid");
    program_bind_one(p, "world", (binding)BIND_BUFFER(engine, step_clock, clock), w->engine);
    population_describe(pop, p);
    solids_describe(solids_of(w), p);
    program_include(p, "kernels/observers/volumes/voxels.h");
}
