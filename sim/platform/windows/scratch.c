// Windows has no ranks, and one process can afford the memory. So none is ever opened.
#include "platform/scratch.h"

FILE *scratch_open(void) {
    return NULL;
}

const char *scratch_map(FILE *scratch, size_t size) {
    (void)scratch, (void)size;
    return NULL;
}

void scratch_shed(const char *mapped, size_t size) {
    (void)mapped, (void)size;
}

void scratch_unmap(const char *mapped, size_t size) {
    (void)mapped, (void)size;
}
