// Births and deaths by the user's rule; see kernels/models/flocks/life.cl.
//
// The host cannot know how many a step will have. It makes room for a likely number, and a step
// that needs more is taken back, and taken again with the same result once there is room.
#ifndef SIM_MODELS_FLOCKS_LIFE_H
#define SIM_MODELS_FLOCKS_LIFE_H

#include "core/world.h"
#include "kernels/models/flocks/life.h"

typedef struct life {
    bool in_use;
    life_limits limits;
    uint64_t count_before; // the batch
    double growth;         // agents a step, in the last batch
    uint64_t wanted;       // agents, by a step that was taken back
    u32 expected_events;

    cl_mem ledger, event_ids, event_slots, ranked_slots, running_sums, parents;
} life;

// During `plan`.
void life_plan(life *l, population *agents, bool has_deaths, bool has_births);
// Binds what the rule's pass writes, whether or not it is in use.
void life_configure(life *l, population *agents);
void life_prepare(life *l, population *agents, size_t steps);
// Before the rule runs, and once every agent has moved.
void life_begin(life *l, population *agents);
void life_settle(life *l, population *agents);
void life_collect(life *l, population *agents);
void life_destroy(life *l, compute *c);

#endif
