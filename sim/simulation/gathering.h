// Lets the first rank draw a run that several share. Every rank makes both calls:
//
//     const shoal_status drawn = gathering_begin(sim) ? draw(sim, error) : SHOAL_OK;
//     return gathering_end(sim, drawn, error);
//
// Between them, the first rank can fetch the particles of all, a batch at a time.
#ifndef SIM_SIMULATION_GATHERING_H
#define SIM_SIMULATION_GATHERING_H

#include <shoal/simulation.h>

// True at once on the first rank, or in a single process. The others serve it until it has ended.
bool gathering_begin(shoal_sim *sim);
// Gives every rank the first failure.
shoal_status gathering_end(shoal_sim *sim, shoal_status own, shoal_error *error);

// Whether several ranks share it.
bool gathering_is_needed(const shoal_sim *sim);
// Chooses what shoal_pack gives: some of one rank's particles, after so many of all ranks'. Returns
// how many they are, which is 0 at the end.
size_t gathering_choose_batch(shoal_sim *sim, shoal_kind kind, uint64_t after);

#endif
