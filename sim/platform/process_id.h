// Tells this process's temporary files from those of others.
#ifndef SIM_PLATFORM_PROCESS_ID_H
#define SIM_PLATFORM_PROCESS_ID_H

#include <stdbool.h>

unsigned long process_number(void);
bool process_exists(unsigned long number);

#endif
