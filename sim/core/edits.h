// Changing a population between steps, with the caller's values.
#ifndef SIM_CORE_EDITS_H
#define SIM_CORE_EDITS_H

#include "core/population.h"

// One of the scene's fields, for consecutive particles.
typedef struct field_values {
    size_t field;
    cl_mem values;
} field_values;

// The first of `count` particles that the field cannot have these values for, or `count`.
size_t population_check_values(population *pop, field_values given, size_t count);
// For every particle, in the order of `rows`.
void population_write(population *pop, field_values given, cl_mem rows);
// Appends particles with the next ids. The fields that are not given have their starting values.
void population_add(population *pop, const field_values *given, size_t field_count, size_t count);
// `ids` are sorted and distinct. Returns how many of them it has, and removes them if that is all.
size_t population_remove(population *pop, const uint64_t *ids, size_t count);

#endif
