// The wave makers' paddles, for those who draw them.
#ifndef SIM_SIMULATION_PADDLES_H
#define SIM_SIMULATION_PADDLES_H

#include "kernels/geometry/paddle.h"

#include <shoal/simulation.h>

// Reads them as they are now, relative to the state's origin. Returns how many there are.
size_t simulation_paddles(shoal_sim *sim, paddle found[MOST_PADDLES]);

#endif
