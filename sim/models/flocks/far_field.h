// Far-field avoidance: the passes that tell each flock how to steer round others from afar. The
// field is made anew every few steps, before any agent has moved far within its cell.
#ifndef SIM_MODELS_FLOCKS_FAR_FIELD_H
#define SIM_MODELS_FLOCKS_FAR_FIELD_H

#include "core/archive.h"
#include "core/population.h"
#include "kernels/models/flocks/far_field.h"

typedef struct far_field {
    bool in_use, has_solids, zooms;
    bool solids_move, solids_tallied;
    far_frame frame;
    uint64_t period; // steps
    int level;       // of the pyramid, being made
    cl_mem zoom, tallies, pyramids, all_places, outlooks, impressions, advice;
} far_field;

// The device memory that it needs.
size_t far_field_bytes(const shoal_scene *scene);
// Makes its buffers once some flock wants it, and adds to the agents' program.
void far_field_configure(far_field *far, population *agents);
// Once the population is regrouped.
void far_field_update(far_field *far, population *agents);
void far_field_archive(far_field *far, const shoal_scene *scene, archive *a);
void far_field_destroy(far_field *far, compute *c);

#endif
