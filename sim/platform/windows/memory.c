#include "platform/memory.h"

#include <math.h>
#include <windows.h>

#include <psapi.h> // after windows.h

// Containers and batch systems set theirs on a job object.
double memory_left(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job;
    PROCESS_MEMORY_COUNTERS used;
    if (!QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job,
                                   NULL) ||
        !GetProcessMemoryInfo(GetCurrentProcess(), &used, sizeof used)) {
        return INFINITY;
    }
    const DWORD limits = job.BasicLimitInformation.LimitFlags;
    const double own =
        limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY ? (double)job.ProcessMemoryLimit : INFINITY;
    const double shared =
        limits & JOB_OBJECT_LIMIT_JOB_MEMORY ? (double)job.JobMemoryLimit : INFINITY;
    return fmin(own, shared) - (double)used.PagefileUsage;
}
