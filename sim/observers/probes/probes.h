// Probes: sampled on the device after a step, and turned into columns after a batch.
#ifndef SIM_OBSERVERS_PROBES_PROBES_H
#define SIM_OBSERVERS_PROBES_PROBES_H

#include "core/world.h"
#include "kernels/core/region.h"
#include "kernels/observers/probes/probe.h"
#include "kernels/observers/probes/run_up.h"

#define PROBE_RADIUS 2.6 // of the weights around a point, in spacings

typedef enum scene_measure {
    SCENE_PRESSURE,
    SCENE_FLOW_VELOCITY,
    SCENE_HEIGHT,
    SCENE_FRONT,
    SCENE_RUN_UP,
    SCENE_KINETIC_ENERGY,
    SCENE_COUNT,
    SCENE_POLARIZATION,
    SCENE_ANGULAR_MOMENTUM,
    SCENE_DISCHARGE,
    SCENE_TENSION,
    SCENE_POSITION,
    SCENE_FORCE,
    SCENE_TORQUE,
    SCENE_ORIENTATION,
    SCENE_SUM, // this and the next three are of a field
    SCENE_MEAN,
    SCENE_MIN,
    SCENE_MAX,
} scene_measure;

typedef struct scene_probe {
    const char *name;
    scene_measure measure;
    double at[3], along[3]; // `along` is a unit vector
    // `of` names one of these three, or none: then the measure covers all that it applies to.
    bool of_fluid;
    int of_material; // with `of_fluid`, or SCENE_NONE for all of it
    int of_flock, of_joint;
    int of_solid, moves_with; // the index after the last solid is the domain
    field_number field;
} scene_probe;

typedef struct scene_probes {
    scene_probe *items;
    size_t count;
} scene_probes;

// Welford's running mean and spread. Checkpoints store it.
typedef struct column_tally {
    double samples, last, mean, squares, min, max;
} column_tally;

// What the probes' program for one population has of its own.
typedef struct measuring {
    program program;
    float mass;
} measuring;

typedef struct water_bodies {
    wet_lattice lattice;
    cl_mem largest_body; // its count of particles; NULL where no probe is a run-up
    region own;          // this and the next only on several ranks
    cl_mem rim_count;
} water_bodies;

typedef struct probes {
    part base;
    size_t histogram_bytes;
    bool has_maxima;
    u32 rounds; // over the particles
    measuring of[POPULATION_KINDS];
    program recorder;
    unsigned char *row_bytes; // the host's copy of `rows`

    probe_settings settings;
    u32 second_round;
    cl_mem probes, partial_sums, totals, maxima, histograms, rows;
    water_bodies bodies;

    size_t column_count;
    size_t reported_count; // to on_probes: those that the run began with
    shoal_column *columns;
    column_tally *tallies;
    double *values;    // of the last row
    double *least_wet; // for each of the scene's probes; see columns.c
} probes;

extern const part_type probes_part;

static inline const scene_probes *probes_in(const shoal_scene *scene) {
    return scene_settings(scene, &probes_part.section);
}

// ---- keys.c

extern const scene_key probes_keys[];
shoal_status probes_resolve(shoal_scene *scene);
// The axes that have a column; none for a number.
const char *probe_axes(const shoal_scene *scene, const scene_probe *from);

// ---- run_up.c. The first three do nothing in a scene without one.

shoal_status run_up_foresee(part *self, shoal_error *error);
void run_up_describe(probes *p, program *into);
// After the maxima have been reduced.
void run_up_measure(probes *p);
// From the height of the highest particle on the solid. Where there is none, the solid's foot.
double run_up_of(const world *w, const scene_probe *from, double highest);

// ---- columns.c

// How many device probes serve one of the scene's. The last one has its reading.
size_t probe_readings(const scene_probe *from);
bool columns_create(probes *p);
// Whether going on in `other` would take a column from the rows that the caller is receiving.
bool columns_lose_reported(const world *w, const shoal_scene *other);
void columns_destroy(probes *p);
void columns_take_row(probes *p, const probe_row *row, const float4 *readings);
void columns_publish(probes *p);

// ---- shared_bodies.c

// Makes the weight of each of this rank's rim cells that of its body over all ranks.
void bodies_agree(const world *w, const wet_lattice *lattice, cl_mem rim_cells, size_t count);

#endif
