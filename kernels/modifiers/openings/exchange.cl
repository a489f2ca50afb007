// The end of a step: one work-group sums up the tubes, steers the openings, appends the particles
// that have come in, and fills the places of those that have left from the end. All go in the order
// of the tubes, whatever the group's size. The keys for the next step are kept too, so openings
// cost this one launch.
#include "kernels/modifiers/openings/steering.cl"
#include "kernels/modifiers/openings/tubes.cl"

// Both hold counts of births and of leavers.
typedef struct exchange_room {
    uint2 of_item[MOST_EXCHANGERS];
    uint all[2];
} exchange_room;

// That of tube j, from k on.
INLINE uint opening_of(const world *w, uint k, uint j) {
    while (k + 1 < w->mouths.count && w->openings[k + 1].first_tube <= j) {
        k++;
    }
    return k;
}

INLINE bool has_leaver(const world *w, uint j) {
    const uint leaver = w->sums_of_tubes[j].leaver;
    return leaver > 0 && !(RANKS && leaver == LEFT_ELSEWHERE);
}

// Of tubes `first` to `end`. Returns their births and leavers.
INLINE uint2 advance_tubes(const world *w, const fluid_constants *fluid,
                           global const tube_site *sites, uint first, uint end, float dt,
                           bool is_full) {
    uint2 counts = 0;
    for (uint j = first, k = 0; j < end; j++) {
        k = opening_of(w, k, j);
        tube_state own = advanced(w, fluid, k, j, BY_VALUE(sites[j]), dt);
        own.owed = is_full ? min(own.owed, LAST_OWED) : own.owed;
        counts += (uint2)(own.owed >= 1, has_leaver(w, j));
        w->tube_states[j] = own;
    }
    return counts;
}

// Leaver `rank` takes the particle that many slots beyond those that are kept. Where that one has
// left too, its key says whose turn it would have had.
INLINE void fill_hole(const world *w, global uint *state, global uint *keys, uint hole, uint rank,
                      uint kept) {
    const uint spare = w->grid.shape.mask + 1;
    if (hole < kept) {
        while (keys[kept + rank] >= spare) {
            rank = keys[kept + rank] - spare;
        }
        store_record(state, w->grid.capacity, hole,
                     load_record(state, w->grid.capacity, kept + rank));
        keys[hole] = keys[kept + rank];
    }
}

// Before the first step it is `starting`, and takes no time. The batch has `slots_granted`.
GROUP_PASS(exchange, exchange_room) {
    global step_clock *clock = w->clock;
    global particle_counts *those = &clock->population[POPULATION];
    global uint *keys = keys_in(state, w->grid.capacity);
    const bool runs = starting || clock->running;
    const uint count = runs ? w->mouths.count : 0, tube_count = runs ? w->mouths.tube_count : 0;
    const uint first_slot = those->active, spare = w->grid.shape.mask + 1;
    const ulong first_id = clock->next_id;
    const float dt = starting ? 0 : clock->dt;
    const bool is_full = first_slot + tube_count > w->mouths.room;

    for (uint k = 0; k < count; k++) {
        sum_up_tubes(w, k, tube_sites, &totals[k]);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (i == 0) {
        room->all[0] = room->all[1] = 0;
        const float time = clock->ticks * w->mouths.tick_seconds + dt;
        const steering s = {&w->mouths, fluid, w->openings, w->opening_states, totals, opening_rows,
                            time,       dt,    is_full};
        if (runs) {
            steer(&s);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    const uint each = (tube_count + get_local_size(0) - 1) / get_local_size(0);
    const uint first = min(i * each, tube_count), end = min(first + each, tube_count);
    const uint2 own = room->of_item[i] =
        advance_tubes(w, fluid, tube_sites, first, end, dt, is_full);
    if (own.x + own.y > 0) {
        atomic_add(&room->all[0], own.x);
        atomic_add(&room->all[1], own.y);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    const uint kept = first_slot + room->all[0] - room->all[1];
    uint2 before = 0;
    for (uint item = own.x + own.y > 0 ? 0 : i; item < i; item++) {
        before += room->of_item[item];
    }
    for (uint j = first, k = 0, born = before.x, rank = before.y; j < end && own.x + own.y > 0;
         j++) {
        if (w->tube_states[j].owed >= 1) {
            k = opening_of(w, k, j);
            w->tube_states[j].owed -= 1;
            particle p = new_particle_in(w->openings[k].material, blank, first_id + born);
            p = entering(w, fluid, p, k, j, BY_VALUE(tube_sites[j]));
            p.position.x = is_here(w, p.position) ? p.position.x : NAN; // every rank makes it
            put_in_place(w, state, first_slot + born++, p);
        }
        if (has_leaver(w, j)) {
            keys[w->sums_of_tubes[j].leaver - 1] = spare + rank++;
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE);

    for (uint j = first, rank = before.y; j < end; j++) {
        if (own.y > 0 && has_leaver(w, j)) {
            fill_hole(w, state, keys, w->sums_of_tubes[j].leaver - 1, rank++, kept);
        }
        w->sums_of_tubes[j] = (tube_sums){0};
    }
    barrier(CLK_GLOBAL_MEM_FENCE);

    for (uint rank = before.y; rank < before.y + own.y; rank++) {
        keys[kept + rank] = spare;
    }
    if (i == 0 && runs && !starting) {
        those->born += room->all[0];
        those->active = kept;
        clock->next_id += room->all[0];
        clock->running = kept + tube_count > slots_granted ? CLOCK_ON_LAST_STEP : clock->running;
    }
}
