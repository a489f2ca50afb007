// Work that only the first of any number of threads does, while the others wait for it.
#ifndef SIM_PLATFORM_ONCE_H
#define SIM_PLATFORM_ONCE_H

#include <stdbool.h>

// `done` starts false, and nothing else may touch it.
void run_once(bool *done, void (*work)(void));

#endif
