// Looking at a population between steps.
#ifndef SIM_PARTICLES_INSPECT_H
#define SIM_PARTICLES_INSPECT_H

#include "particles/population.h"

// As shoal_pack. `by_id` asks for the order of the ids, and gets it while they have no gaps.
shoal_status population_pack(population *pop, const shoal_field *fields, size_t field_count,
                             bool by_id, cl_mem out, shoal_error *error);
// The same for the same particles in any order.
uint64_t population_hash(population *pop);
// The ordered pairs within the population's radius. It must be regrouped.
uint64_t population_pairs(population *pop);

#endif
