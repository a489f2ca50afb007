// From stored agents to what a rule sees of them, and back.

INLINE bool follows_the_rule(global const flock *mine) {
    return MODELS_IN_USE == 1 || mine->model == CUSTOM_MODEL;
}

INLINE void sense_surroundings(const world *w, const society *all, const mover *m, uint i,
                               agent *self) {
#if RULE_SENSES_WALLS
    const face wall = nearest_wall(w, m->self.position);
    self->wall = (rule_bearing){-wall.normal, wall.distance};
#define FIND_WAY(name, index)                                                                      \
    const float4 way_##index = way_at(&all->map, all->ways, index, m->self.position, wall);        \
    self->goals.name = (rule_bearing){way_##index.xyz, way_##index.w};
    FOR_EACH_RULE_GOAL(FIND_WAY)
#endif
#if RULE_SENSES_WATER && FISH
    if (m->flock->in_fluid && !m->airborne) {
        self->water = (rule_water){all->waters[i].flow.xyz, all->depths ? all->depths[i] : 0, true};
    }
#endif
}

// `all->origin` takes positions from the device's frame to the scene's.
INLINE agent agent_of(const world *w, const society *all, const mover *m, uint i) {
    global const rule_parameters *parameters = (global const rule_parameters *)all->parameters;
    agent self = {m->self.position + all->origin,
                  m->swimming,
                  id_of(m->self),
                  flock_index(m->self),
                  m->flock->radius,
                  w->clock->step,
                  parameters[flock_index(m->self)]};
#define READ_STATE(type, name, field) self.state.name = m->self.field;
    FOR_EACH_RULE_STATE(READ_STATE)
    self.alive = true;
    sense_surroundings(w, all, m, i, &self);
    self.dice_ = dice_of(w, m->self, DICE_FOR_RULE);
    self.pair_dice_ = dice_of(w, m->self, DICE_FOR_PAIRS);
    return self;
}

// The agent as it meets another. It has dice for that one alone, and dice that the two share.
INLINE agent facing(const world *w, agent self, ulong other) {
    if (RULE_ROLLS_DICE) {
        self.dice_.state = mix_bits(self.pair_dice_.state + mix_bits(other));
        self.pair_dice_ =
            dice_for(mix_bits(~w->env.seed) + min(self.id, other), max(self.id, other), self.step);
    }
    return self;
}

#define AT_float(value, k) LANE_AT(float, value, k)
#define AT_int(value, k) LANE_AT(int, value, k)
#define AT_float3(v, k) (float3)(AT_float(v.x, k), AT_float(v.y, k), AT_float(v.z, k))

INLINE other_agent other_in_lane(const neighbour *n, lane distances, int k) {
    other_agent other = {AT_float3(n->offset, k), AT_float3(n->velocity, k), AT_float(distances, k),
                         LANE_AT(uint, n->id, k), FLOCK_OF(LANE_AT(uint, n->tag, k))};
#if LONG_IDS
    other.id |= (ulong)LANE_AT(uint, n->id_high, k) << 32;
#endif
#define READ_STATE_IN_LANE(type, name, field) other.state.name = AT_##type(n->field, k);
    FOR_EACH_RULE_STATE(READ_STATE_IN_LANE)
    return other;
}

// Sorted agent j, as one at `position` sees it.
INLINE other_agent other_at(const world *w, float3 position, uint j) {
    const particle p = sorted_particle(w, j);
    const float3 offset = shortest_offset(&w->grid.shape, p.position - position);
    other_agent other = {offset, p.velocity, length(offset), id_of(p), flock_index(p)};
#define READ_OTHERS_STATE(type, name, field) other.state.name = p.field;
    FOR_EACH_RULE_STATE(READ_OTHERS_STATE)
    return other;
}

// The lanes that are on. Listing them first spares a CPU a branch for each.
typedef struct lane_list {
    int lanes[LANES], count;
    lane distances;
    bool pending;
} lane_list;

INLINE lane_list others_among(const neighbour *n, const sight *eyes, uint i) {
    const lane_mask seen = in_view(eyes, n) & (n->index != i);
    lane_list list;
    list.count = 0;
#pragma unroll
    for (int k = 0; k < LANES; k++) {
        list.lanes[list.count] = k;
        list.count += LANE_AT(int, seen, k) != 0;
    }
    list.distances = quick_sqrt(n->distance_squared);
    list.pending = true;
    return list;
}

// Each agent but itself that sorted agent i sees, as lane k of `n`.
#define FOR_EACH_OTHER(n, k, w, position, eyes, i)                                                 \
    FOR_EACH_SEEN (n, &(w)->grid, position, eyes)                                                  \
        LET (lane_list, list_, others_among(&n, eyes, i))                                          \
            for (int at_ = 0, k;                                                                   \
                 at_ < list_.count && (k = LANES > 1 ? list_.lanes[at_] : 0, true); at_++)
#define OTHER_IN(n, k) other_in_lane(&n, list_.distances, k)

// How far the rule has moved the agent from its stored position.
INLINE float3 shift_by_rule(const society *all, agent *self, float3 stored) {
    const float3 before = stored + all->origin, shift = self->position - before;
#if RULE_IS_FAR
    next_move_(self, 0);
    const float3 rounding =
        (self->moves_ - 1) * 0x1p-23f * fmax(fabs(before), fabs(self->position));
    return IN_PLANE(fabs(shift - self->moved_) <= rounding ? self->moved_
                                                           : self->position - all->origin - stored);
#else
    return IN_PLANE(shift);
#endif
}

#define IS_NAN_float(value) isnan(value)
#define IS_NAN_float3(value) any(isnan(value))
#define IS_NAN_int(value) false

// Takes over the state and the flock that the rule has given, unless they are faults.
INLINE void keep_changes(const world *w, const agent *self, particle *p) {
    bool has_nan = false;
#define WRITE_STATE(type, name, field)                                                             \
    p->field = self->state.name;                                                                   \
    has_nan |= IS_NAN_##type(p->field);
    FOR_EACH_RULE_STATE(WRITE_STATE)
    if (has_nan) {
        report_fault(w, FAULT_NOT_FINITE, p->position);
    }
    if (self->RULE_FLOCK >= FLOCK_COUNT) {
        report_fault(w, FAULT_NO_SUCH_GROUP, p->position);
    } else if (self->RULE_FLOCK != flock_index(*p)) {
        SET_GROUP(*p, self->RULE_FLOCK);
    }
}
