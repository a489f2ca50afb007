// Picks the agents for the second, coarser grid. It holds copies of the agents of flocks with a
// wide radius, so that they neither coarsen the others' grid nor search through the others for
// their mates.
#include "kernels/models/flocks/sight.cl"

PASS(flag_wide_agents) {
    wide_flags[i] = i < active_count(w) && flocks[flock_index(sorted_particle(w, i))].wide;
}
