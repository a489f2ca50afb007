// Files without a name, which go with the process, and whose bytes are read as if in memory.
#ifndef SIM_PLATFORM_SCRATCH_H
#define SIM_PLATFORM_SCRATCH_H

#include <stdio.h>

// Unbuffered, and to be closed by fclose. NULL where none can be made.
FILE *scratch_open(void);
// Its first bytes, which outlast the stream; or NULL. They take memory only once they are read.
const char *scratch_map(FILE *scratch, size_t size);
// Gives that memory back. The bytes can still be read.
void scratch_shed(const char *mapped, size_t size);
void scratch_unmap(const char *mapped, size_t size);

#endif
