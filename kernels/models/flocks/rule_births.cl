// Fills the places of the dead with the offspring, or else with the last agents, so that all lie
// together again. Only those few records move.

// The first event at which a running sum exceeds n.
INLINE uint event_with(global const ulong *sums, uint events, uint n) {
    uint low = 0;
    for (uint high = events - 1; low < high;) {
        const uint middle = low + (high - low) / 2;
        low = sums[middle] > n ? low : middle + 1;
        high = sums[middle] > n ? middle : high;
    }
    return low;
}

// Where the k-th record to be placed goes: to the k-th death's place, or after all others. Places
// beyond the new end are those of the last agents, which take the turns after the offspring's; so
// such a place passes on what its own turn brings.
INLINE uint place_for(uint k, global const life_ledger *ledger, global const ulong *deaths,
                      global const uint *ranked_slots) {
    const uint end = ledger->before + ledger->births - ledger->deaths;
    if (k >= ledger->deaths) {
        return ledger->before + k - ledger->deaths;
    }
    uint slot;
    while ((slot = ranked_slots[event_with(deaths, ledger->events, k)]) >= end) {
        k = ledger->births + slot - end;
    }
    return slot;
}

#ifdef RULE_INHERIT
INLINE agent agent_after_step(const world *w, const society *all, particle p, uint slot, mover *m) {
    *m = mover_at(w, all, p, slot);
    m->flow = CARRYING_FLOW(p), m->self = p;
    return agent_of(w, all, m, slot);
}

// `source` is the parent's place among the sorted agents.
INLINE void bring_forth(const world *w, const society *all, global uint *state, uint slot,
                        particle parent, uint source, ulong id, uint sibling) {
    mover m;
    const agent elder = agent_after_step(w, all, parent, source, &m);
    agent child = agent_after_step(w, all, with_id(parent, id), source, &m);
    RULE_INHERIT(&child, elder, sibling);
    keep_changes(w, &child, &m.self);
    m.self.velocity = IN_PLANE(child.velocity) + m.flow;
    const warning near = look_for_solids(w, m.flock, parent.position);
    land(w, state, slot, m, &near, shift_by_rule(all, &child, parent.position), false);
}
#else
#define bring_forth(w, all, state, slot, parent, source, id, sibling)                              \
    put_in_place(w, state, slot, with_id(parent, id))
#endif

PASS(place_offspring) {
    const ulong capacity = w->grid.capacity;
    for (uint k = i; ledger->takes_back && k < ledger->before; k += limits->workers) {
        store_record(state, capacity, k, load_record(w->grid.sorted, capacity, k));
    }
    global const ulong *deaths = running_sums + limits->events;
    for (uint k = i; k < max(ledger->births, ledger->deaths); k += limits->workers) {
        const uint last = ledger->before - ledger->deaths + k;
        if (k < ledger->births) {
            const uint event = event_with(running_sums, ledger->events, k);
            const record parent = ((global const record *)parents)[event];
            const uint sibling = k - (event > 0 ? (uint)running_sums[event - 1] : 0);
            const ulong id =
                ledger->first_id + (RANKS ? running_sums[2 * limits->events + event] + sibling : k);
            bring_forth(w, all, state, place_for(k, ledger, deaths, ranked_slots),
                        particle_in(&parent), ranked_slots[event], id, sibling);
            continue;
        }
        if (fates[last] < FATE_DIES) {
            put_in_place(w, state, place_for(k, ledger, deaths, ranked_slots),
                         load_particle(state, capacity, last));
        }
        keys_in(state, capacity)[last] = w->grid.shape.mask + 1; // it is spare now
    }
}
