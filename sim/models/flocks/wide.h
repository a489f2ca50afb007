// The second grid, with copies of the agents of wide flocks (see reach.h).
#ifndef SIM_MODELS_FLOCKS_WIDE_H
#define SIM_MODELS_FLOCKS_WIDE_H

#include "core/population.h"
#include "models/flocks/reach.h"

typedef struct wide_grid {
    bool in_use;
    size_t most_agents; // SIZE_MAX where more may come
    neighbour_grid grid;
    program program; // builds it
    cl_mem counters, keys;
    cl_mem scouted; // NULL unless a flock chases prey beyond the grid's reach; see wide.cl
} wide_grid;

// Adds its memory to the population's.
void wide_foresee(population *agents, const reaches *r);
// Gives the agents' program the bundle members `society.wide` and `society.scouted`.
void wide_configure(wide_grid *wide, population *agents, const reaches *r);
// Once the population is regrouped.
void wide_regroup(wide_grid *wide, population *agents);
void wide_destroy(wide_grid *wide, compute *c);

#endif
