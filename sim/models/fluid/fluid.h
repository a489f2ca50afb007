// The fluid, the seam between it and its two solvers, and what its modifiers may use.
//
// Its program offers the hooks of kernels/models/fluid/hooks.cl, and binds `fluid` and
// `wall_table`.
#ifndef SIM_MODELS_FLUID_FLUID_H
#define SIM_MODELS_FLUID_FLUID_H

#include "geometry/solids.h"
#include "kernels/models/fluid/fluid.h"
#include "models/fluid/lattice.h"
#include "models/fluid/materials.h"

typedef struct fluid_model fluid_model;

typedef struct solver {
    double shortest_period;          // in support radii
    void (*foresee)(fluid_model *f); // optional: adds its scratch fields
    void (*configure)(fluid_model *f, program *p);
    // The density at the start, under a pressure.
    double (*density_under)(const material_constants *m, double pressure);
    double (*pressure_at)(const material_constants *m, double density);
    void (*move)(fluid_model *f);
} solver;

extern const solver wcsph_solver, dfsph_solver;

struct fluid_model {
    part base;
    population *particles;
    const solver *solver;
    double room; // as fluid_room, and what the gas can give up
    lattice_survey lattice;
    bool keeps_stresses;   // a modifier uses the scratch fields `stresses` and `shifts`
    bool has_own_buoyancy; // the user's rule accelerates it, and names its tracers
    double expected_speed; // never falls, since the water may still have it
    fluid_settings settings;
    // Optional: a modifier's passes between the two of WCSPH, which find the new pressure in
    // `state`.
    void (*after_pressure)(fluid_model *f);

    fluid_constants fluid;
    material_constants table[MOST_MATERIALS];
    cl_mem materials; // that table, where there are several
    cl_mem wall_table;
    int iteration; // of a pressure solver
    cl_mem errors;
};

extern const part_type fluid_part;

// NULL where the scene has none.
static inline fluid_model *fluid_of(const world *w) {
    return world_part(w, &fluid_part);
}

// In the scratch field `stresses`, for each particle.
static inline size_t fluid_stress_words(const fluid_model *f) {
    const size_t dimensions = (size_t)f->base.world->scene->dimensions;
    return f->settings.stresses ? 2 + dimensions * dimensions / 2 : 1;
}

// ---- keys.c

extern const scene_key fluid_keys[];
shoal_status fluid_declare(shoal_scene *scene);
shoal_status fluid_resolve(shoal_scene *scene);

#endif
