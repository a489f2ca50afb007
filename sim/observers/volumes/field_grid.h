// The fluid's fields on a regular grid over the domain; see kernels/observers/volumes/fields.cl.
#ifndef SIM_OBSERVERS_VOLUMES_FIELD_GRID_H
#define SIM_OBSERVERS_VOLUMES_FIELD_GRID_H

#include "observers/volumes/voxels.h"

typedef struct grid_array {
    const char *name;
    sampled_field is;
} grid_array;

typedef struct field_grid {
    const world *world;
    double first[3], cell[3];          // as `box` has them, but in the scene's coordinates
    grid_array arrays[1 + MAX_FIELDS]; // the first is the fraction
    size_t array_count;

    program program;
    voxels box;
    region own;
    sampled_field field;
    cl_mem fractions, values;
} field_grid;

// The fluid must be regrouped. Close it after a failure too; it must not move until then.
shoal_status field_grid_open(const world *w, field_grid *g, shoal_error *error);
// Returns a buffer that holds one of the arrays until the next call. The first comes first. A rank
// has zeros outside its region.
cl_mem field_grid_sample(field_grid *g, size_t array);
void field_grid_close(field_grid *g);

#endif
