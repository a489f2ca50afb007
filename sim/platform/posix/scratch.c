#define _GNU_SOURCE // NOLINT: for madvise and mkostemp
#include "platform/scratch.h"

#include "platform/paths.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// Not in /tmp, which is often memory itself.
FILE *scratch_open(void) {
    const char *folder = getenv("TMPDIR");
    path_text path = path_join(folder && *folder ? folder : "/var/tmp", "shoal-XXXXXX");
    const int descriptor = mkostemp(path.text, O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    unlink(path.text);
    FILE *scratch = fdopen(descriptor, "w+b");
    if (scratch) {
        setvbuf(scratch, NULL, _IONBF, 0);
    } else {
        close(descriptor);
    }
    return scratch;
}

const char *scratch_map(FILE *scratch, size_t size) {
    const char *mapped = mmap(NULL, size, PROT_READ, MAP_SHARED, fileno(scratch), 0);
    return mapped == MAP_FAILED ? NULL : mapped;
}

void scratch_shed(const char *mapped, size_t size) {
    madvise((void *)mapped, size, MADV_DONTNEED);
}

void scratch_unmap(const char *mapped, size_t size) {
    munmap((void *)mapped, size);
}
