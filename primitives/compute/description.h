// What a program's description consists of, and the OpenCL C that it stands for.
#ifndef COMPUTE_DESCRIPTION_H
#define COMPUTE_DESCRIPTION_H

#include "compute/passes.h"

typedef struct bound_name {
    const char *place; // "" where it is in no bundle
    binding row;
    const void *address; // NULL where nothing is passed
} bound_name;

typedef struct bundle {
    const char *type, *variable;
} bundle;

typedef struct hook {
    const char *name, *function; // no function where the hook is offered
} hook;

typedef struct added_pass {
    const pass *pass;
    size_t first_argument, argument_count;
    char kernel[MAX_KERNEL_NAME];
} added_pass;

// Appends the whole source, and works out each pass's arguments. The kernels of a source that is
// `merged` serve many runs in one launch; see tape.h.
void description_write(program *p, bool apart, bool merged, text *source);
// Whether a pass belongs to the source that is `apart`. In the other, its kernel is empty.
bool is_built_apart(const program *p, const pass *which);

#endif
