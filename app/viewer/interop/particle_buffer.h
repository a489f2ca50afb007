// The particles of one kind in an OpenGL buffer, which OpenCL fills directly or through the host.
#ifndef VIEWER_INTEROP_PARTICLE_BUFFER_H
#define VIEWER_INTEROP_PARTICLE_BUFFER_H

#include "gl/gl.h"

#include <shoal/simulation.h>

// Mirrors shaders/common/particle.glsl.
typedef struct particle_record {
    vec3s position, velocity;
    float value, pressure; // the first is the density or a field to be shown
    uint32_t id[2], flock, cell;
} particle_record;

// Zero-initialise it.
typedef struct particle_buffer {
    GLuint buffer, layout;
    cl_mem packed; // the same memory as `buffer` where it is shared
    size_t count, capacity;
    struct particle_feed *feed; // if set, the particles come from there, and only `count` is used
} particle_buffer;

typedef struct particle_source {
    shoal_sim *sim;
    shoal_kind kind;
    shoal_field value;
    bool shared;              // the simulation's context shares with OpenGL
    particle_buffer *tracers; // if set, gets the fluid's tracers; see shaders/water/dye.glsl
} particle_source;

// Brings the buffer up to date. `count` is how many particles shoal_pack will give.
shoal_status particle_buffer_fill(particle_buffer *particles, const particle_source *from,
                                  uint64_t count, shoal_error *error);
// Makes room for `count` records, and drops the present ones if it has to grow.
void particle_buffer_reserve(particle_buffer *particles, size_t count);
void particle_buffer_free(particle_buffer *particles);

// Draws one point for each particle.
void particle_buffer_draw(const particle_buffer *particles);
// Gives the records to each instance of the bound vertex array.
void particle_buffer_bind_instances(const particle_buffer *particles);
particle_record particle_buffer_read(const particle_buffer *particles, size_t index);

#endif
