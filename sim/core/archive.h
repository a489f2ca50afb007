// One function for each part of a simulation both saves and restores it, by naming its blocks.
//
// Every later release must open what is stored today. So a struct only ever gains fields at its
// end, where a shorter block leaves the rest as it is; a block that is new since a release is asked
// for with archive_has; and either change raises BLOCK_FILE_VERSION. See docs/files.md.
#ifndef SIM_CORE_ARCHIVE_H
#define SIM_CORE_ARCHIVE_H

#include "core/engine.h"

// Names are short literals. A large array comes as several blocks of the same name, a few MiB each.
typedef struct state_writer {
    shoal_status (*put)(void *user, const char *name, const void *bytes, size_t size,
                        shoal_error *error);
    void *user;
} state_writer;

// Gives the `index`th block of that name, which stays valid until the next call; NULL if none.
typedef struct state_reader {
    const void *(*get)(void *user, const char *name, size_t index, size_t *size);
    void *user;
} state_reader;

// The first failure is kept, and later calls do nothing.
typedef struct archive {
    engine *engine;
    const state_writer *writer; // exactly one of these two
    const state_reader *reader;
    const struct world *earlier; // in a rebuild, the one that was saved; see part_type's `inherit`
    bool stays_on_rank;          // in both halves of a rebuild: it has only this rank's particles
    shoal_status status;
    shoal_error *error;
} archive;

static inline bool archive_restores(const archive *a) {
    return a->reader != NULL;
}

// False where a checkpoint that is being restored lacks part `index` of the block `name`.
bool archive_has(const archive *a, const char *name, size_t index);
// Whether a block that not every run has is in this one: as it is stored, or else as it is
// `wanted`.
static inline bool archive_holds(const archive *a, const char *name, bool wanted) {
    return archive_restores(a) ? archive_has(a, name, 0) : wanted;
}

// Refuses the block `name` as damaged unless `holds`. Returns whether all is still well.
bool archive_require(archive *a, bool holds, const char *name);
void archive_struct(archive *a, const char *name, void *bytes, size_t size);
// Part `index` of an array, whose size must be the one stored.
void archive_array(archive *a, const char *name, size_t index, void *bytes, size_t size);
// Of any length. It is restored by appending.
void archive_text(archive *a, const char *name, text *bytes);
// The first `size` bytes of a device buffer.
void archive_buffer(archive *a, const char *name, cl_mem buffer, size_t size);

#endif
