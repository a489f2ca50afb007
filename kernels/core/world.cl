// The bundle that a pass reads to meet a particle's surroundings: its neighbours, the clock, the
// solids, and the settings of modifiers. Nothing can be changed through it but integer sums and
// flags, such as a fault, the next step's length and the loads on solids.
#include "kernels/core/clock.h"
#include "kernels/core/particle.cl"
#include "kernels/core/random.h"
#include "kernels/core/region.cl"
#include "kernels/core/vectors.cl"
#include "kernels/primitives/grid/cohorts.cl"

typedef struct world {
    grid grid;
    MEMBERS_OF_world
} world;

// How many particles this step has. It is 0 while the clock is stopped.
INLINE uint active_count(const world *w) {
    return w->clock->population[POPULATION].active;
}

// On several ranks, some of those are ghosts: neighbours that another rank moves. Of the counts
// over all ranks, the one that includes those which this step removes is exactly one device's.
#ifdef RANKS
#define is_here(w, place) region_holds((w)->own, place)
#define run_count(w) (w)->total
#define unremoved_count(w) (w)->total
#undef SKIP_GHOST
#define SKIP_GHOST(j) if (!is_ghost(w, j))
#define SKIP_GHOSTS(c) if (COHORT == 1 || is_here(w, (c).at[0]) || is_here(w, (c).at[COHORT - 1]))
#else
#define RANKS 0
#define is_here(w, place) true
#define SKIP_GHOSTS(c)
#define run_count(w) active_count(w)
#define unremoved_count(w)                                                                         \
    ((w)->clock->population[POPULATION].count + (w)->clock->population[POPULATION].born)
#endif
#define is_ghost(w, j) (!is_here(w, sorted_position(&(w)->grid, j)))

// Whether a particle is among about `wanted` of `count`, spread evenly over the ids by Fibonacci
// hashing (Knuth 1973). Unlike the order in memory, that is the same on any number of ranks.
INLINE bool is_in_sample(particle p, ulong count, uint wanted) {
    const uint hash = p.id * GOLDEN_FRACTION;
    return (RANKS ? mul_hi((ulong)hash << 32, count) : mul_hi(hash, (uint)count)) < wanted;
}

#define OWN_PARTICLE ((uint)get_global_id(0) / team_size())
#define IS_MOVED_HERE (i < active_count(&w_) && !is_ghost(&w_, i))

// A pass that reads `world`, with one work-item or one team for each particle that is no ghost.
#define PARTICLE_PASS(name) PASS_WHERE(OUT_OF_LINE, name, OWN_PARTICLE, IS_MOVED_HERE)

// The same for a body so short that a call would slow it.
#define SHORT_PARTICLE_PASS(name) PASS_WHERE(INLINE, name, OWN_PARTICLE, IS_MOVED_HERE)

// The same with the ghosts, which see only as far as the population's `reach` allows.
#define NEIGHBOUR_PASS(name) PASS_WHERE(OUT_OF_LINE, name, OWN_PARTICLE, i < active_count(&w_))

// As PARTICLE_PASS, for a body that begins with FOR_OWN_COHORTS.
#define COHORT_PASS(name) PASS_WHERE(OUT_OF_LINE, name, OWN_PARTICLE, COHORT > 1 || IS_MOVED_HERE)
#define FOR_OWN_COHORTS(c)                                                                         \
    FOR_EACH_COHORT (c, &w->grid, i, active_count(w))                                              \
    SKIP_GHOSTS(c)

// As it was at the start of the step. `i` counts in the grid's order.
INLINE particle sorted_particle(const world *w, uint i) {
    return load_particle(w->grid.sorted, w->grid.capacity, i);
}
