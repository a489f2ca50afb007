// A running simulation: an engine, and the world that it moves.
#ifndef SIM_SIMULATION_SIMULATION_H
#define SIM_SIMULATION_SIMULATION_H

#include "core/world.h"
#include "simulation/history.h"

enum { MAX_RULE_BYTES = 1 << 20 };

// A run of one rank's particles, as they lie.
typedef struct gathered_batch {
    u32 rank, first, count;
} gathered_batch;

struct shoal_sim {
    engine engine;
    caller caller;
    double usable_bytes; // of the device
    shoal_scene *scene;  // keeps its address
    world *world;
    history history;

    shoal_state state;
    size_t batch_steps; // how many steps to queue before the host next looks
    bool warned_of_crowd;
    gathered_batch gathered;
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
// Of its scene. Needs nothing of the device but its size, and so leaves a present world as it is.
shoal_status simulation_plan(const shoal_sim *sim, const caller *given, world **planned,
                             shoal_error *error);
// Builds every part, without particles. On failure, destroy *made.
shoal_status simulation_assemble(const shoal_desc *desc, shoal_sim **made, shoal_error *error);
// Reads the description's rule.
shoal_status caller_open(caller *c, const shoal_desc *desc, shoal_error *error);
void caller_close(caller *c);
// For one of many runs: plans it on an engine that borrows from `lender`. It takes over the scene,
// and uses the caller as it is. On failure, destroy *made.
shoal_status simulation_plan_beside(engine *lender, const caller *given, double usable_bytes,
                                    shoal_scene *scene, shoal_sim **made, shoal_error *error);
// Then creates its parts, and places its particles.
shoal_status simulation_begin(shoal_sim *sim, shoal_error *error);
// Sends the host's clock to the device, and brings the public state up to date.
shoal_status simulation_start(shoal_sim *sim, shoal_error *error);

// ---- controls.c

// Refuses to go from `scene` to `changed`, which differs in `key`, unless shoal_set can.
shoal_status check_change(const shoal_scene *scene, const char *key, const shoal_scene *changed,
                          shoal_error *error);
// As shoal_pour. `of` names what is poured, or is NULL.
shoal_status simulation_pour(shoal_sim *sim, const shoal_pour_desc *pour, const char *of,
                             shoal_error *error);

// ---- rebuild.c

// Goes on in `other`, which receives the former scene. A failure changes nothing.
shoal_status simulation_rebuild(shoal_sim *sim, shoal_scene *other, shoal_error *error);

// ---- gathering.c

// As population_pack for the chosen batch, on the first of several ranks during a gathering.
void gathering_pack(shoal_sim *sim, shoal_kind kind, const pack_plan *plan, cl_mem out);

// ---- same_inputs.c

// Refuses a run whose ranks have different checksums of `what`.
shoal_status check_same_input(const shoal_ranks *ranks, uint32_t checksum, const char *what,
                              shoal_error *error);
shoal_status check_same_scene(const shoal_ranks *ranks, const shoal_scene *scene, const text *rule,
                              shoal_error *error);

// ---- step.c

void step_enqueue(world *w);

// ---- stepping.c

// A batch is these two, its steps, and stepping_finish. Only the second and the steps are all
// passes, and can be recorded.
void stepping_prepare(shoal_sim *sim, size_t steps);
void stepping_start(shoal_sim *sim, u64 stop_step, u64 stop_ticks);
// Waits, looks and reports. Returns what has stopped the run for good, if anything has.
shoal_status stepping_finish(shoal_sim *sim, shoal_error *error);
// About how many steps there are to the nearer stop.
u64 stepping_steps_left(const shoal_sim *sim, u64 stop_step, u64 stop_ticks);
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
