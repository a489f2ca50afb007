// An agent in the course of its step: what a model is given, and what it gives back.
//
// A model's file defines one function, which changes `swimming` or adds to `acceleration`:
//
//     INLINE void NAME_step(const world *w, const society *all, mover *m,
//                           global const NAME_keys *own)
//
// `own` has a float for each of the model's own keys, with angles in radians.
#include "kernels/models/flocks/obstacles.cl"
#include "kernels/models/flocks/water.cl"

// The bundle that a pass reads to know the flocks.
typedef struct society {
    grid wide;
    MEMBERS_OF_society
} society;

typedef struct mover {
    particle self;
    global const flock *flock;
    float3 swimming; // its own velocity, apart from any water that carries it
    float3 acceleration;
    float3 lag; // added to the velocity for this step's move alone
    float3 flow;
    float3 exposure; // to the water's surface
    bool airborne;   // a fish out of the water
} mover;

// The finest grid that is planned for searches among this flock's agents.
INLINE grid home_of(const world *w, const society *all, uint flock) {
    // Member by member, or NVIDIA's compiler would copy the struct through local memory.
    const bool is_wide = WIDE_FLOCKS && all->flocks[flock].wide;
#define OF_HOME(member) .member = is_wide ? all->wide.member : w->grid.member
    const grid home = {
        OF_HOME(shape.corner),       OF_HOME(shape.cell_size), OF_HOME(shape.cells_per_metre),
        OF_HOME(shape.period),       OF_HOME(shape.cells),     OF_HOME(shape.row_stride),
        OF_HOME(shape.layer_stride), OF_HOME(shape.mask),      OF_HOME(shape.quanta_per_metre),
        OF_HOME(cell_start),         OF_HOME(sorted),          OF_HOME(capacity)};
#undef OF_HOME
    return home;
}

// In the water that sorted agent i has about it.
INLINE mover mover_at(const world *w, const society *all, particle self, uint i) {
    global const flock *mine = &all->flocks[flock_index(self)];
    mover m = {self, mine, self.velocity, (float3)0, (float3)0, (float3)0, (float3)0, false};
    if (FISH && mine->in_fluid) {
        const water_sample water = all->waters[i];
        m.airborne = is_in_the_air(&water);
        m.swimming = self.velocity - CARRYING_FLOW(self);
        m.flow = m.airborne ? CARRYING_FLOW(self) : water.flow.xyz;
        if (FISH_PUSH && !m.airborne) {
            // Being carried along, it slows the water that carries it. Both end at the same speed.
            m.flow = mix(m.flow, CARRYING_FLOW(self),
                         mine->mass_ratio / (mine->mass_ratio + water.flow.w));
        }
        m.exposure = exposure_of(w, &water);
        SET_CARRYING_FLOW(m.self, m.flow);
    }
    return m;
}

INLINE mover mover_of(const world *w, const society *all, uint i) {
    return mover_at(w, all, sorted_particle(w, i), i);
}

// For models that only turn: brings the speed within its range, and returns the heading.
INLINE float3 cruising_heading(const world *w, mover *m) {
    m->swimming = within_speed_range(w, m->self, m->flock, m->swimming);
    return unit_or(m->swimming, (float3)(1, 0, 0));
}
