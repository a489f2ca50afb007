// Limits that the system sets on this process's memory.
#ifndef SIM_PLATFORM_MEMORY_H
#define SIM_PLATFORM_MEMORY_H

// How many more bytes it may take before one of them stops it; infinite where there is none.
double memory_left(void);

#endif
