// Times the stages of a step by markers in the queue, or by the host's clock where they tell no
// time.
#ifndef SIM_CORE_STAGES_H
#define SIM_CORE_STAGES_H

#include "compute/compute.h"

#include <shoal/simulation.h>

enum { MAX_STAGES = 24, MAX_STAGE_MARKS = 1024 };

typedef struct stage_mark {
    cl_event event; // NULL if the host took the time
    cl_ulong host_ns;
    const char *name;
} stage_mark;

typedef struct stage_timer {
    bool on, by_host;
    shoal_stage stages[MAX_STAGES];
    double total_ms[MAX_STAGES];
    size_t stage_count;
    uint64_t steps;
    stage_mark marks[MAX_STAGE_MARKS];
    size_t mark_count;
} stage_timer;

// Forgets all times.
void stages_switch(stage_timer *timer, compute *c, bool on);
// Books what was queued since the last mark to `name`, a literal; to nothing if it is NULL.
void stages_mark(stage_timer *timer, compute *c, const char *name);
// Adds up the marks, which covered this many steps. The queue must have drained.
void stages_collect(stage_timer *timer, uint64_t steps);

#endif
