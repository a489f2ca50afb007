// Keeps simulated time with the clock, and falls into slow motion where the device cannot.
#ifndef VIEWER_WINDOW_PACING_H
#define VIEWER_WINDOW_PACING_H

#include <stdbool.h>

typedef struct pacing {
    double wanted; // the simulated time that the clock calls for
    double shown;  // and the one to draw: no later than the simulation's
    double wall;   // when `wanted` was last moved on

    // The last second or so, weighted toward the present.
    double recent_wanted, recent_lost;
    double turn_seconds, turn_wanted; // since the last pacing_settle
} pacing;

pacing pacing_start(double simulated, double now);
// Returns the simulated time to run to. `speed` is in simulated seconds a second, and 0 if paused.
double pacing_tick(pacing *pace, double now, double speed);
// After the simulation has had its turn. Time that it is far behind by is given up.
void pacing_settle(pacing *pace, double simulated, double speed);
// Of the wanted speed: 1 in real time.
double pacing_share(const pacing *pace);
bool pacing_is_slow(const pacing *pace);

// The wall seconds that a frame's steps may take, given those that drawing takes.
double pacing_budget(const pacing *pace, double drawing_seconds, bool during_swap);

#endif
