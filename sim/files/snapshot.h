// A snapshot's insides, and the formats that it is written in.
#ifndef SIM_FILES_SNAPSHOT_H
#define SIM_FILES_SNAPSHOT_H

#include "files/readback.h"
#include "scene/scene.h"

#include <shoal/files.h>
#include <stdio.h>

struct shoal_snapshot {
    double time, origin[3];
    shoal_scene *scene;
    float (*poses)[16];  // of its solids
    const char **groups; // the fluid, then each flock
    size_t group_count;

    // The fluid, then the agents, each in any order.
    readback readback;
    size_t count, fluid_count;
    uint64_t *id;
    float (*position)[3], (*velocity)[3];
    float *density, *pressure;
    uint32_t *flock;

    // Work on the host is put off until the particles are read, which may be on another thread.
    bool prepared;
    uint32_t *orders, *order, *sort_scratch; // an allocation and its two halves
    size_t order_capacity;

    shoal_particle current;
};

// Comes before any use of the arrays. Returns the particles' places in them, in the ids' order.
const uint32_t *snapshot_prepare(shoal_snapshot *snapshot);

static inline uint32_t snapshot_group(const shoal_snapshot *snapshot, size_t place) {
    return place < snapshot->fluid_count ? 0 : 1 + snapshot->flock[place];
}

// Positions are floats relative to the origin. Added to an origin that is not 0 they need doubles.
static inline bool snapshot_needs_doubles(const shoal_snapshot *snapshot) {
    return snapshot->origin[0] != 0 || snapshot->origin[1] != 0 || snapshot->origin[2] != 0;
}

static inline double snapshot_coordinate(const shoal_snapshot *snapshot, size_t place, int axis) {
    const double relative = snapshot->position[place][axis];
    return snapshot->origin[axis] == 0 ? relative : snapshot->origin[axis] + relative; // keeps -0
}

static inline bool host_is_little_endian(void) {
    return *(const unsigned char *)&(const uint16_t){1} == 1;
}

// Each returns false where memory ran out, and leaves write errors in the stream.
bool write_csv(shoal_snapshot *snapshot, FILE *stream);
bool write_ply(shoal_snapshot *snapshot, FILE *stream);
bool write_vtp(shoal_snapshot *snapshot, FILE *stream);
bool write_solids(shoal_snapshot *snapshot, FILE *stream);

#endif
