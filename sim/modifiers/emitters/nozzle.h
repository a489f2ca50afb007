// From a scene's emitter to its layers of particles. Needs no device.
#ifndef SIM_MODIFIERS_EMITTERS_NOZZLE_H
#define SIM_MODIFIERS_EMITTERS_NOZZLE_H

#include "core/world.h"
#include "kernels/modifiers/emitters/emitter.h"
#include "modifiers/emitters/emitters.h"

static inline shoal_kind emitted_kind(const scene_emitter *from) {
    return from->flock == SCENE_NONE ? SHOAL_FLUID : SHOAL_AGENTS;
}

// Whether a layer, of a size that kernels can count, covers the opening.
bool nozzle_is_possible(const shoal_scene *scene, const scene_emitter *from);
// Appends to `sites` two floats for each place in a layer of fluid that no wall covers. If all are
// covered, the nozzle has no sites and no rate.
nozzle nozzle_of(const world *w, const scene_emitter *from, text *sites);

// About how many particles of a kind the scene's emitters keep alive, for sizing the grid.
uint64_t expected_emission(const shoal_scene *scene, shoal_kind kind);

#endif
