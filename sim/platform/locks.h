// Files that are locked for as long as their creator has them open. The system lifts the lock when
// a process ends, however it ends, so one with no lock is known to be abandoned.
#ifndef SIM_PLATFORM_LOCKS_H
#define SIM_PLATFORM_LOCKS_H

#include <stdio.h>

// Takes the place of an abandoned file. Fails with EEXIST where the file is locked, or is a link.
FILE *file_create_locked(const char *path);
void file_remove_if_abandoned(const char *path);

#endif
