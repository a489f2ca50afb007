// Looking at a population between steps.
#ifndef SIM_CORE_INSPECT_H
#define SIM_CORE_INSPECT_H

#include "core/population.h"

// The names of `transfer`, and the passes of this file, for the population's program.
void population_bind_transfer(const population *pop, program *p);
void population_add_inspection(population *pop);

// Returns a buffer that lists the particles in the order of their ids, until they next change.
cl_mem population_order_by_id(population *pop);
// Enqueues a row of `out` for each particle, in the order of `rows`, or else as they lie.
void population_pack(population *pop, const pack_plan *plan, cl_mem rows, cl_mem out);
// The same for one of the scene's fields.
void population_pack_field(population *pop, size_t field_index, cl_mem rows, cl_mem out);
// Gives the host the rows of so many particles as they lie, from `first` on.
void population_read_run(population *pop, const pack_plan *plan, size_t first, size_t count,
                         void *rows);

// Whole records, one after the other. There must be room for those imported.
void population_import(population *pop, size_t first, size_t count, const uint32_t *records);
void population_export(population *pop, size_t first, size_t count, uint32_t *records);
// Imports those that the grid's `sorted` holds already.
void population_import_staged(population *pop, size_t first, size_t count);

// Stores how many particles each of a field's groups has.
void population_count_groups(population *pop, size_t field_index, uint32_t *sizes);
// The same for the same particles in any order.
uint64_t population_hash(population *pop);
// The ordered pairs within the population's radius. It must be regrouped.
uint64_t population_pairs(population *pop);

#endif
