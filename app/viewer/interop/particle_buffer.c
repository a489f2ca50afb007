#include "interop/particle_buffer.h"

#include "compute/compute.h"
#include "status.h"

#include <limits.h>

static shoal_status checked(cl_int code, const char *doing, shoal_error *error) {
    return code == CL_SUCCESS ? SHOAL_OK
                              : FAIL(error, SHOAL_FAILED, "OpenCL error %d while %s", code, doing);
}

static void describe_records(GLuint buffer, GLuint divisor) {
    const size_t stride = sizeof(particle_record);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    gl_attribute(0, 3, stride, offsetof(particle_record, position));
    gl_attribute(1, 3, stride, offsetof(particle_record, velocity));
    gl_attribute(2, 2, stride, offsetof(particle_record, value));
    glEnableVertexAttribArray(3);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *id = (void *)offsetof(particle_record, id);
    glVertexAttribIPointer(3, 4, GL_UNSIGNED_INT, (GLsizei)stride, id);
    for (GLuint location = 0; location < 4; location++) {
        glVertexAttribDivisor(location, divisor);
    }
}

void particle_buffer_reserve(particle_buffer *particles, size_t count) {
    if (count <= particles->capacity) {
        return;
    }
    // Only a count that has grown once gets room to grow again.
    const size_t capacity = particles->capacity ? count + count / 2 : count;
    particle_buffer_free(particles);
    particles->capacity = capacity;
    glGenBuffers(1, &particles->buffer);
    glGenVertexArrays(1, &particles->layout);
    glBindVertexArray(particles->layout);
    describe_records(particles->buffer, 0);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(capacity * sizeof(particle_record)), NULL,
                 GL_DYNAMIC_DRAW);
}

static shoal_status create_packed(particle_buffer *particles, cl_command_queue queue, bool shared,
                                  shoal_error *error) {
    TRY(gl_check("making room for the particles", error));
    cl_context context = NULL;
    cl_int code = clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    if (code == CL_SUCCESS && shared) {
        glFinish();
        particles->packed =
            clCreateFromGLBuffer(context, CL_MEM_WRITE_ONLY, particles->buffer, &code);
    } else if (code == CL_SUCCESS) {
        particles->packed =
            clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR,
                           particles->capacity * sizeof(particle_record), NULL, &code);
    }
    return checked(code, "making a buffer for the drawn particles", error);
}

static shoal_status pack(const particle_buffer *particles, shoal_sim *sim, shoal_kind kind,
                         shoal_field value, shoal_error *error) {
    const shoal_field fields[] = {SHOAL_POSITION, SHOAL_VELOCITY, value,     SHOAL_PRESSURE,
                                  SHOAL_ID,       SHOAL_FLOCK,    SHOAL_CELL};
    return value == SHOAL_TRACERS
               ? shoal_pack(sim, kind, &value, 1, particles->packed, error)
               : shoal_pack(sim, kind, fields, LENGTH_OF(fields), particles->packed, error);
}

// Without cl_khr_gl_event, each side must have finished before the other touches the buffer.
static shoal_status fill_shared(particle_buffer *particles, shoal_sim *sim, shoal_kind kind,
                                shoal_field value, shoal_error *error) {
    cl_command_queue queue = shoal_state_of(sim)->queue;
    glFinish();
    TRY(checked(clEnqueueAcquireGLObjects(queue, 1, &particles->packed, 0, NULL, NULL),
                "taking a buffer from OpenGL", error));
    const shoal_status packed = pack(particles, sim, kind, value, error);
    const cl_int released = clEnqueueReleaseGLObjects(queue, 1, &particles->packed, 0, NULL, NULL);
    TRY(packed);
    return checked(released == CL_SUCCESS ? clFinish(queue) : released,
                   "returning a buffer to OpenGL", error);
}

// In pieces, so that one crosses the bus while the driver copies the next.
static void upload(GLuint buffer, const char *records, size_t bytes) {
    const size_t piece = 4 << 20;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (size_t done = 0; done < bytes; done += piece) {
        const size_t length = bytes - done < piece ? bytes - done : piece;
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)done, (GLsizeiptr)length, records + done);
        glFlush();
    }
}

static shoal_status fill_by_copy(particle_buffer *particles, shoal_sim *sim, shoal_kind kind,
                                 shoal_field value, shoal_error *error) {
    cl_command_queue queue = shoal_state_of(sim)->queue;
    const size_t bytes = particles->count * sizeof(particle_record);
    TRY(pack(particles, sim, kind, value, error));
    cl_int code = CL_SUCCESS;
    void *records = clEnqueueMapBuffer(queue, particles->packed, CL_TRUE, CL_MAP_READ, 0, bytes, 0,
                                       NULL, NULL, &code);
    if (code == CL_SUCCESS) {
        upload(particles->buffer, records, bytes);
        code = clEnqueueUnmapMemObject(queue, particles->packed, records, 0, NULL, NULL);
    }
    return checked(code == CL_SUCCESS ? clFinish(queue) : code, "copying the particles", error);
}

static shoal_status fill(particle_buffer *particles, const particle_source *from, shoal_field value,
                         uint64_t count, shoal_error *error) {
    particles->count = 0;
    if (count == 0) {
        return SHOAL_OK;
    }
    if (count > INT_MAX) {
        return FAIL(error, SHOAL_BAD_INPUT, "OpenGL draws at most %d particles", INT_MAX);
    }
    particle_buffer_reserve(particles, (size_t)count);
    if (!particles->packed) {
        TRY(create_packed(particles, shoal_state_of(from->sim)->queue, from->shared, error));
    }
    particles->count = (size_t)count;
    return from->shared ? fill_shared(particles, from->sim, from->kind, value, error)
                        : fill_by_copy(particles, from->sim, from->kind, value, error);
}

shoal_status particle_buffer_fill(particle_buffer *particles, const particle_source *from,
                                  uint64_t count, shoal_error *error) {
    TRY(fill(particles, from, from->value, count, error));
    if (from->tracers && count > 0) {
        TRY(fill(from->tracers, from, SHOAL_TRACERS, count, error));
        glBindVertexArray(particles->layout);
        glBindBuffer(GL_ARRAY_BUFFER, from->tracers->buffer);
        gl_attribute(6, 4, sizeof(float[8]), 0);
        gl_attribute(7, 4, sizeof(float[8]), sizeof(float[4]));
    }
    return SHOAL_OK;
}

void particle_buffer_free(particle_buffer *particles) {
    if (particles->packed) {
        clReleaseMemObject(particles->packed);
    }
    glDeleteVertexArrays(1, &particles->layout);
    glDeleteBuffers(1, &particles->buffer);
    *particles = (particle_buffer){0};
}

void particle_buffer_draw(const particle_buffer *particles) {
    if (particles->count > 0) {
        glBindVertexArray(particles->layout);
        glDrawArrays(GL_POINTS, 0, (GLsizei)particles->count);
    }
}

void particle_buffer_bind_instances(const particle_buffer *particles) {
    describe_records(particles->buffer, 1);
}

particle_record particle_buffer_read(const particle_buffer *particles, size_t index) {
    particle_record record = {0};
    glBindBuffer(GL_ARRAY_BUFFER, particles->buffer);
    glGetBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(index * sizeof record), sizeof record, &record);
    return record;
}
