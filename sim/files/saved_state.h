// A simulation's state as named blocks of bytes: what a checkpoint holds beside the scene.
#ifndef SIM_FILES_SAVED_STATE_H
#define SIM_FILES_SAVED_STATE_H

#include <shoal/simulation.h>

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

// The scene to store with the blocks is shoal_state_of(sim)->scene.
shoal_status state_save(shoal_sim *sim, const state_writer *writer, shoal_error *error);
// As shoal_create with that scene, but goes on from the blocks. Probes give no row for the start.
shoal_status state_resume(const shoal_desc *desc, const state_reader *reader, shoal_sim **sim,
                          shoal_error *error);

#endif
