// Picks the agents for the second, coarser grid. It holds copies of the agents of flocks with a
// wide radius, so that they neither coarsen the others' grid nor search through the others for
// their mates.
#include "kernels/models/flocks/sight.cl"

// It also lists the sample in which wide flocks find distant prey, after their count.
PASS(flag_wide_agents) {
    const bool is_active = i < active_count(w);
    wide_flags[i] = is_active && flocks[flock_index(sorted_particle(w, i))].wide;
    if (scouted && is_active && is_in_sample(sorted_particle(w, i), run_count(w), SCOUTED_AGENTS)) {
        scouted[1 + min(atomic_inc(scouted), MOST_SCOUTED - 1u)] = i;
    }
}
