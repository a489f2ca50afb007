// What the program needs of checkpoints beyond the public header.
#ifndef SIM_SIMULATION_CHECKPOINT_H
#define SIM_SIMULATION_CHECKPOINT_H

#include <shoal/files.h>

// As shoal_checkpoint_write, but stores `scene`, which differs from the simulation's only in
// `view`.
shoal_status checkpoint_write_as(shoal_sim *sim, const shoal_scene *scene, const char *path,
                                 const char *note, shoal_error *error);

// Edits a scene by as many of its `actions` as the checkpoint's run has taken.
shoal_status checkpoint_catch_up(shoal_checkpoint *checkpoint, shoal_scene *scene,
                                 shoal_error *error);

#endif
