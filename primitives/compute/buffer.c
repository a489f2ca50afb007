#include "compute/pool.h"

#include <stdlib.h>
#include <string.h>

static cl_mem make_buffer(compute *c, size_t bytes, bool is_watched) {
    bytes = bytes ? bytes : 1; // OpenCL has no empty buffers
    if (bytes > c->traits.max_buffer_bytes) {
        compute_fail(c, CL_INVALID_BUFFER_SIZE,
                     "a buffer of %zu bytes is needed, but the largest on %s holds %llu", bytes,
                     c->traits.name, (unsigned long long)c->traits.max_buffer_bytes);
    }
    if (!compute_is_live(c)) {
        return NULL;
    }
    cl_int code = CL_SUCCESS;
    cl_mem buffer = c->pool ? pool_cut(c, c->pool, bytes, is_watched)
                            : clCreateBuffer(c->context, CL_MEM_READ_WRITE, bytes, NULL, &code);
    if (!compute_check(c, code, "allocating device memory")) {
        return NULL;
    }
    c->bytes += bytes;
    c->peak_bytes = c->bytes > c->peak_bytes ? c->bytes : c->peak_bytes;
    return buffer;
}

cl_mem compute_buffer(compute *c, size_t bytes) {
    return make_buffer(c, bytes, false);
}

cl_mem compute_watched_buffer(compute *c, size_t bytes) {
    return make_buffer(c, bytes, true);
}

cl_mem compute_upload(compute *c, const void *bytes, size_t size) {
    cl_mem buffer = compute_buffer(c, size);
    compute_write(c, buffer, 0, bytes, size);
    return buffer;
}

void compute_fit(compute *c, cl_mem *buffer, size_t bytes) {
    if (!*buffer || compute_size_of(*buffer) < bytes) {
        compute_release(c, buffer);
        *buffer = compute_buffer(c, bytes);
    }
}

void compute_store(compute *c, cl_mem *buffer, const void *bytes, size_t size) {
    compute_fit(c, buffer, size);
    compute_write(c, *buffer, 0, bytes, size);
}

void compute_fill_from(compute *c, cl_mem *buffer, text *bytes) {
    compute_check_memory(c, !bytes->failed, "preparing a table");
    compute_store(c, buffer, bytes->data, bytes->length);
    text_free(bytes);
}

size_t compute_size_of(cl_mem buffer) {
    const pool_piece *piece = pool_piece_of(buffer);
    size_t bytes = piece ? piece->size : 0;
    if (buffer && !piece) {
        clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    }
    return bytes;
}

void compute_release(compute *c, cl_mem *buffer) {
    if (!*buffer) {
        return;
    }
    c->bytes -= compute_size_of(*buffer);
    if (pool_piece_of(*buffer)) {
        free(pool_piece_of(*buffer));
    } else {
        clReleaseMemObject(*buffer);
    }
    *buffer = NULL;
}

// ---- Moving bytes

// Some bytes of a buffer, as the driver knows them.
typedef struct place {
    cl_mem buffer;
    size_t offset;
    buffer_pool *pool; // if they lie in one
} place;

static place place_of(compute *c, cl_mem buffer, size_t offset, size_t bytes) {
    const pool_piece *piece = pool_piece_of(buffer);
    if (!piece) {
        return (place){buffer, offset, NULL};
    }
    compute_check(c, bytes > 0 && offset + bytes > piece->size ? CL_INVALID_VALUE : CL_SUCCESS,
                  "reaching into a pool");
    return (place){piece->pool->buffer, piece->offset + offset, piece->pool};
}

void compute_fill(compute *c, cl_mem buffer, size_t offset, size_t bytes, const void *word) {
    const place at = place_of(c, buffer, offset, bytes);
    if (bytes > 0 && compute_is_live(c)) {
        compute_check(c,
                      clEnqueueFillBuffer(c->queue, at.buffer, word, sizeof(cl_uint), at.offset,
                                          bytes, 0, NULL, NULL),
                      "filling a buffer");
    }
}

void compute_zero(compute *c, cl_mem buffer, size_t bytes) {
    compute_fill(c, buffer, 0, bytes, &(cl_uint){0});
}

void compute_copy(compute *c, cl_mem from, size_t from_offset, cl_mem to, size_t to_offset,
                  size_t bytes) {
    const place a = place_of(c, from, from_offset, bytes), b = place_of(c, to, to_offset, bytes);
    if (bytes > 0 && compute_is_live(c)) {
        compute_check(c,
                      clEnqueueCopyBuffer(c->queue, a.buffer, b.buffer, a.offset, b.offset, bytes,
                                          0, NULL, NULL),
                      "copying on the device");
    }
}

void compute_write(compute *c, cl_mem to, size_t offset, const void *from, size_t bytes) {
    const place at = place_of(c, to, offset, bytes);
    if (bytes > 0 && compute_is_live(c)) {
        const void *staged = at.pool ? pool_stage(c, at.pool, from, bytes) : NULL;
        compute_check(c,
                      clEnqueueWriteBuffer(c->queue, at.buffer, !staged, at.offset, bytes,
                                           staged ? staged : from, 0, NULL, NULL),
                      "writing to the device");
    }
}

void compute_read(compute *c, cl_mem from, size_t offset, void *to, size_t bytes) {
    const place at = place_of(c, from, offset, bytes);
    const size_t first_watched = at.pool ? at.pool->size - at.pool->watched : 0;
    if (at.pool && at.offset >= first_watched && c->is_fetched && compute_ok(c)) {
        memcpy(to, at.pool->copy + (at.offset - first_watched), bytes);
    } else if (bytes > 0 && compute_is_live(c)) {
        compute_check(
            c,
            clEnqueueReadBuffer(c->queue, at.buffer, CL_TRUE, at.offset, bytes, to, 0, NULL, NULL),
            "reading from the device");
    }
}

void compute_queue_write(compute *c, cl_mem to, const void *from, size_t bytes) {
    const place at = place_of(c, to, 0, bytes);
    if (bytes > 0 && compute_is_live(c)) {
        compute_check(c,
                      clEnqueueWriteBuffer(c->queue, at.buffer, CL_FALSE, at.offset, bytes, from, 0,
                                           NULL, NULL),
                      "writing to the device");
    }
}

void compute_queue_read(compute *c, cl_mem from, void *to, size_t bytes) {
    const place at = place_of(c, from, 0, bytes);
    if (bytes > 0 && compute_is_live(c)) {
        compute_check(
            c,
            clEnqueueReadBuffer(c->queue, at.buffer, CL_FALSE, at.offset, bytes, to, 0, NULL, NULL),
            "reading from the device");
    }
}

// Drivers pin a buffer that is allocated on the host, and reading into its mapping is then direct.
// Pinned memory cannot be paged out, so the system should not be asked for much of it.
host_buffer compute_host_buffer(const compute *c, size_t size) {
    const size_t most_pinned = (size_t)1 << 29;
    cl_mem pinned = compute_ok(c) && !c->traits.is_cpu && size <= most_pinned
                        ? clCreateBuffer(c->context, CL_MEM_ALLOC_HOST_PTR, size, NULL, NULL)
                        : NULL;
    void *data = pinned
                     ? clEnqueueMapBuffer(c->queue, pinned, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION,
                                          0, size, 0, NULL, NULL, NULL)
                     : NULL;
    if (pinned && !data) {
        clReleaseMemObject(pinned);
    }
    return data ? (host_buffer){data, size, pinned} : (host_buffer){malloc(size), size, NULL};
}

void compute_release_host(const compute *c, host_buffer *buffer) {
    if (buffer->pinned) {
        clEnqueueUnmapMemObject(c->queue, buffer->pinned, buffer->data, 0, NULL, NULL);
        clFinish(c->queue);
        clReleaseMemObject(buffer->pinned);
    } else {
        free(buffer->data);
    }
    *buffer = (host_buffer){0};
}
