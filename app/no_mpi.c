// The job of shoal, which is one process.
#include "platform/job.h"

void job_begin(void) {}

shoal_status job_conclude(shoal_status own, shoal_error *error) {
    (void)error;
    return own;
}

void job_end(void) {}
