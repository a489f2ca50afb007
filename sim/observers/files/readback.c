#include "observers/files/readback.h"

#include "core/inspect.h"
#include "core/world.h"
#include "status.h"

#include <stdlib.h>

// Pinned memory cannot be paged out, so the system should not be asked for much of it.
static const size_t most_pinned = (size_t)1 << 29;

// Drivers pin a buffer that is allocated on the host, and reading into its mapping is then direct.
static void *pin(readback *r, size_t size) {
    const compute *c = &r->compute;
    r->pinned = clCreateBuffer(c->context, CL_MEM_ALLOC_HOST_PTR, size, NULL, NULL);
    void *memory =
        r->pinned ? clEnqueueMapBuffer(c->queue, r->pinned, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION,
                                       0, size, 0, NULL, NULL, NULL)
                  : NULL;
    if (r->pinned && !memory) {
        clReleaseMemObject(r->pinned);
        r->pinned = NULL;
    }
    return memory;
}

bool readback_reserve(readback *r, cl_command_queue queue, size_t size) {
    if (r->memory && size <= r->size && queue == r->compute.queue && compute_ok(&r->compute)) {
        return true;
    }
    readback_close(r);
    r->size = size + size / 8 + 1; // emitters add a few particles to each frame
    if (compute_open(&r->compute, queue) && r->size <= most_pinned) {
        r->memory = pin(r, r->size);
    }
    if (!r->memory) {
        r->memory = malloc(r->size);
    }
    return r->memory != NULL;
}

shoal_status readback_field(readback *r, population *pop, size_t field_index, cl_mem rows, void *to,
                            shoal_error *error) {
    const size_t size =
        population_counts(pop)->count * field_bytes(&pop->world->scene->fields[field_index]);
    compute *c = &r->compute;
    if (!r->staging || size > r->staging_size) {
        compute_release(c, &r->staging);
        r->staging = compute_buffer(c, size);
        r->staging_size = size;
    }
    if (compute_ok(c)) {
        population_pack_field(pop, field_index, rows, r->staging);
        TRY(engine_status(pop->world->engine, error));
        compute_read(c, r->staging, 0, to, size);
    }
    return compute_ok(c) ? SHOAL_OK
                         : FAIL(error, SHOAL_FAILED, "reading particles: %s", c->message);
}

void readback_rest(readback *r) {
    if (r->staging_size > r->compute.traits.global_bytes / 256) {
        compute_release(&r->compute, &r->staging);
    }
}

void readback_close(readback *r) {
    if (r->pinned) {
        clEnqueueUnmapMemObject(r->compute.queue, r->pinned, r->memory, 0, NULL, NULL);
        clFinish(r->compute.queue);
        clReleaseMemObject(r->pinned);
    } else {
        free(r->memory);
    }
    compute_release(&r->compute, &r->staging);
    compute_close(&r->compute);
    *r = (readback){0};
}
