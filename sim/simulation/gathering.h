// Lets the first rank draw a run that several share. Every rank makes both calls:
//
//     const shoal_status drawn = gathering_begin(sim) ? draw(sim, error) : SHOAL_OK;
//     return gathering_end(sim, drawn, error);
//
// Between them, the first rank's shoal_pack gives the particles of all.
#ifndef SIM_SIMULATION_GATHERING_H
#define SIM_SIMULATION_GATHERING_H

#include <shoal/simulation.h>

// True at once on the first rank, or in a single process. The others serve it until it has ended.
bool gathering_begin(shoal_sim *sim);
// Gives every rank the first failure.
shoal_status gathering_end(shoal_sim *sim, shoal_status own, shoal_error *error);

#endif
