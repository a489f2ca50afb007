// A snapshot's insides, and the formats that it is written in.
#ifndef SIM_OBSERVERS_FILES_SNAPSHOT_H
#define SIM_OBSERVERS_FILES_SNAPSHOT_H

#include "observers/files/readback.h"
#include "platform/paths.h"
#include "platform/ranks.h"
#include "scene/scene.h"

#include <shoal/files.h>
#include <stdio.h>

// The values of one field. Particles that lack it have zeros.
typedef struct snapshot_array {
    scene_field of;
    size_t field_index; // NO_FIELD where the scene lacks it
    uint32_t *words;
} snapshot_array;

// Every file has these arrays, and then those of the scene's further fields.
enum {
    VELOCITY_ARRAY,
    DENSITY_ARRAY,
    PRESSURE_ARRAY,
    STANDARD_ARRAYS,
    MAX_ARRAYS = MAX_FIELDS + 2
};

struct shoal_snapshot {
    double time, origin[3];
    shoal_scene *scene;
    float (*poses)[16];  // of its solids
    text joint_vertices; // their triangles
    size_t *joint_ends;  // the count of those vertices after each joint
    const char **groups; // each material, then each flock
    size_t group_count, first_flock;

    // The fluid, then the agents, each in the order of their ids.
    readback readback;
    size_t count, fluid_count;
    uint64_t *id;
    float (*position)[3];
    snapshot_array arrays[MAX_ARRAYS];
    size_t array_count;
    uint32_t *group; // among those of its kind

    // Work on the host is put off until the particles are read, which may be on another thread.
    bool prepared;
    uint32_t *order;
    size_t order_capacity;

    shoal_particle current;

    // Set while several ranks write one file from theirs.
    const shoal_ranks *ranks;
    uint64_t total; // otherwise `count`
};

// As shoal_snapshot_take.
shoal_status snapshot_take(const world *w, shoal_snapshot **snapshot, shoal_error *error);
// Comes before any use of the arrays. Returns the particles' places in them, in the ids' order.
const uint32_t *snapshot_prepare(shoal_snapshot *snapshot);

static inline uint32_t snapshot_group(const shoal_snapshot *snapshot, size_t place) {
    return (place < snapshot->fluid_count ? 0 : (uint32_t)snapshot->first_flock) +
           snapshot->group[place];
}

static inline const uint32_t *snapshot_words(const snapshot_array *array, size_t place) {
    return array->words + place * array->of.info.components;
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

// Appends what a file has for the particle that is so far on in the order of this snapshot's ids.
typedef void row_maker(const void *source, size_t index, text *row);
// For all the file's particles. False where memory ran out.
bool snapshot_write_rows(shoal_snapshot *s, row_maker *make, const void *source, FILE *stream);

// Where a rank's piece of a .pvtp file is.
path_text piece_path(const char *whole, unsigned rank);
// As shoal_export, for the particles of all ranks.
shoal_status particles_export(const world *w, const char *path, shoal_error *error);

// Each returns false where memory ran out, and leaves write errors in the stream.
bool write_csv(shoal_snapshot *snapshot, FILE *stream);
bool write_ply(shoal_snapshot *snapshot, FILE *stream);
bool write_vtp(shoal_snapshot *snapshot, FILE *stream);
// The .pvtp file that joins pieces like this snapshot, whose names are `stem`_0.vtp and so on.
bool write_pvtp(shoal_snapshot *snapshot, const char *stem, unsigned pieces, FILE *stream);
bool write_solids(shoal_snapshot *snapshot, FILE *stream);

#endif
