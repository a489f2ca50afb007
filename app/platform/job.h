// The processes that run a command together: one for shoal, and those of mpirun for shoal-mpi.
#ifndef APP_PLATFORM_JOB_H
#define APP_PLATFORM_JOB_H

#include "platform/ranks.h"

#include <shoal/device.h>

typedef struct job_place {
    const shoal_ranks *ranks; // NULL where there is one process
    unsigned place_on_node;   // among the ranks of this computer
    bool is_mpi;
} job_place;

// Zero, until job_begin.
extern job_place this_job;

// Each program has its own: app/no_mpi.c or app/platform/mpi/job.c. After job_end no rank waits for
// another.
void job_begin(void);
// After the command: as job_agree, wherever a failure has left each rank.
shoal_status job_conclude(shoal_status own, shoal_error *error);
void job_end(void);

// As shoal_device_find. The ranks of a node share out its devices of that make, unless the choice
// is an index. All ranks must have the same make, since each moves the solids for itself.
shoal_status job_find_device(const char *choice, cl_device_id *device, shoal_error *error);

// Whether a signal has come to any rank; the others then have it too. Every rank must ask.
bool job_interrupted(void);

static inline bool job_leads(void) {
    return ranks_leads(this_job.ranks);
}

static inline shoal_status job_agree(shoal_status own, shoal_error *error) {
    return ranks_agree(this_job.ranks, own, error);
}

#endif
