// A simulation's own side of action.h: the scene's actions that are to come, and the log.
#ifndef SIM_SIMULATION_HISTORY_H
#define SIM_SIMULATION_HISTORY_H

#include "core/part.h"
#include "simulation/action.h"

typedef struct scene_actions {
    action *items; // in the order of their times
    size_t count;
    const action *stop; // the first, or NULL
} scene_actions;

#define ACTION_COUNTS_BLOCK "action counts" // in a checkpoint, once there has been an action
typedef struct action_counts {
    u64 taken, scripted; // the second were the scene's
} action_counts;

// Zero-initialise it.
typedef struct history {
    shoal_scene *first; // NULL until there is an action
    text log;           // entries of `actions`, a line each; no more than a scene can hold
    action_counts counts;
} history;

// ---- action_keys.c

// It has the keys, and is in no world: a history outlasts the world's rebuilding.
extern const part_type actions_part;

static inline const scene_actions *actions_in(const shoal_scene *scene) {
    return scene_settings(scene, &actions_part.section);
}

// Appends it as a line of `actions`, which reads back exactly.
void action_write(const action *a, int dimensions, text *yaml);

// ---- actions.c

// Goes through a scene's actions without a device, and refuses what would fail for its names.
shoal_status actions_check(const shoal_scene *scene, shoal_error *error);
// Edits the scene as its first `count` actions do.
shoal_status actions_edit_scene(shoal_scene *scene, u64 count, shoal_error *error);
// Takes those of the scene's actions that the clock has reached.
shoal_status actions_take_due(shoal_sim *sim, shoal_error *error);
// Of the next, or UINT64_MAX.
u64 actions_next_tick(const shoal_sim *sim);

// ---- history.c

void history_archive(shoal_sim *sim, archive *a);
void history_clear(history *h);

#endif
