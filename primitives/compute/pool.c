#include "compute/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 128,
    ROW_BYTES = 1 << 14, // several times what drivers allow a kernel's arguments
    STAGING_BYTES = 1 << 22,
};

void pool_open(compute *c, buffer_pool *pool, size_t bytes) {
    bytes -= bytes % CACHE_LINE;
    *pool = (buffer_pool){compute_buffer(c, bytes), bytes, .staging = malloc(STAGING_BYTES)};
    compute_check_memory(c, pool->staging, "opening a pool");
    pool->row = pool_cut(c, pool, ROW_BYTES, false);
}

void pool_close(compute *c, buffer_pool *pool) {
    if (pool->staged > 0) {
        compute_finish(c);
    }
    free(pool_piece_of(pool->row));
    free(pool->staging);
    free(pool->copy);
    compute_release(c, &pool->buffer);
    *pool = (buffer_pool){0};
}

void pool_fetch(compute *c, buffer_pool *pool) {
    free(pool->copy);
    pool->copy = malloc(pool->watched + 1);
    compute_check_memory(c, pool->copy, "reading a pool");
    compute_read(c, pool->buffer, pool->size - pool->watched, pool->copy, pool->watched);
}

// A piece's handle is odd, as no object's address is.
cl_mem pool_cut(compute *c, buffer_pool *pool, size_t bytes, bool is_watched) {
    const size_t taken = (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    pool_piece *piece = compute_ok(c) && taken <= pool->size - pool->used - pool->watched
                            ? malloc(sizeof *piece)
                            : NULL;
    if (!piece) {
        compute_check(c, CL_MEM_OBJECT_ALLOCATION_FAILURE, "cutting a buffer from a pool");
        return NULL;
    }
    *piece =
        (pool_piece){pool, is_watched ? pool->size - pool->watched - taken : pool->used, bytes};
    *(is_watched ? &pool->watched : &pool->used) += taken;
    return (cl_mem)((char *)piece + 1);
}

pool_piece *pool_piece_of(cl_mem buffer) {
    return (uintptr_t)buffer % 2 ? (pool_piece *)((char *)buffer - 1) : NULL;
}

const void *pool_stage(compute *c, buffer_pool *pool, const void *bytes, size_t size) {
    if (size > STAGING_BYTES) {
        return NULL;
    }
    if (size > STAGING_BYTES - pool->staged) {
        compute_finish(c);
        pool->staged = 0;
    }
    pool->staged += size;
    return memcpy(pool->staging + pool->staged - size, bytes, size);
}
