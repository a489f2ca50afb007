// A running simulation: an engine, and the world that it moves.
#ifndef SIM_SIMULATION_SIMULATION_H
#define SIM_SIMULATION_SIMULATION_H

#include "core/world.h"

enum { MAX_RULE_BYTES = 1 << 20 };

struct shoal_sim {
    engine engine;
    caller caller;
    double usable_bytes; // of the device
    shoal_scene *scene;  // keeps its address
    world *world;

    shoal_state state;
    size_t batch_steps; // how many steps to queue before the host next looks
    bool warned_of_crowd;
};

// In a public call that uses the device: as NEEDS, and returns an earlier failure of the device.
#define NEEDS_WORKING(sim, pointers, error)                                                        \
    do {                                                                                           \
        NEEDS(sim, error);                                                                         \
        NEEDS(pointers, error);                                                                    \
        TRY(engine_status(&(sim)->engine, error));                                                 \
    } while (0)

// ---- simulation.c

// A description from a program of any age. NULL is one with every field at its default.
shoal_desc desc_of_size(const shoal_desc *given, size_t size);
// Builds every part, without particles. On failure, destroy *made.
shoal_status simulation_assemble(const shoal_desc *desc, shoal_sim **made, shoal_error *error);
// Sends the host's clock to the device, and brings the public state up to date.
shoal_status simulation_start(shoal_sim *sim, shoal_error *error);

// ---- step.c

void step_enqueue(world *w);

// ---- stepping.c

// Regroups every population without a step, which leaves the grids current.
void stepping_survey(shoal_sim *sim);
// Surveys, and queues a step with the clock stopped, so that drivers finish compiling now.
void stepping_rehearse(shoal_sim *sim);
// Brings the solids and the public state up to date with what the caller has changed.
void stepping_refresh(shoal_sim *sim);

// ---- particles.c

// Lets the parts know that a population is no longer as the scene planned it.
shoal_status particles_edited(population *pop, shoal_error *error);

#endif
