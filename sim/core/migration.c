// Hands the particles that have left a rank's region to their new owners, however far those are.
#include "core/division_state.h"

// Where the emigrants' records begin in the inbox, after their ranks.
static char *records_in(const share *s) {
    return s->inbox.data + s->fetched * sizeof(u32);
}

static void fetch_emigrants(population *pop, u32 most) {
    world *w = pop->world;
    share *s = share_of(pop);
    const size_t size = pop->layout.words * sizeof(u32);
    s->fetched = most;
    if (routing_resize(w, &s->inbox, most * (sizeof(u32) + size))) {
        compute_queue_read(w->compute, s->routing.parcel, s->inbox.data, most * sizeof(u32));
        compute_queue_read(w->compute, pop->grid.sorted, records_in(s), most * size);
    }
}

// It changes no record unless the list has room for all that are outside.
static void queue_departures(population *pop, u32 room, bool sends) {
    share_of(pop)->routing.room = room;
    if (sends) {
        routing_pick(pop, FLAG_LIVING, room, room, TALLY_PICKED);
        routing_fit(pop, &share_of(pop)->routing.parcel, room * sizeof(u32));
        routing_run(pop, PACK_EMIGRANTS, room);
    }
    routing_pick(pop, FLAG_FILLERS, room, room, TALLY_GAPS);
    routing_run(pop, CLOSE_GAPS, room);
}

// Sorts the records that have been fetched by their ranks.
static void fill_outbox(population *pop, u32 count) {
    share *s = share_of(pop);
    const unsigned ranks = pop->world->division->ranks->count;
    const size_t size = pop->layout.words * sizeof(u32);
    memset(s->out, 0, ranks * sizeof *s->out);
    if (!routing_resize(pop->world, &s->outbox, count * size)) {
        return;
    }
    const u32 *owners = (const u32 *)s->inbox.data;
    for (size_t i = 0; i < count; i++) {
        s->out[owners[i]]++;
    }
    u64 *next = s->in;
    for (unsigned k = 0; k < ranks; k++) {
        next[k] = k ? next[k - 1] + s->out[k - 1] : 0;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(s->outbox.data + next[owners[i]]++ * size, records_in(s) + i * size, size);
    }
}

static void hand_over(population *pop) {
    const u32 emigrants = routing_tally(pop, TALLY_PICKED);
    if (emigrants > share_of(pop)->fetched) {
        fetch_emigrants(pop, emigrants);
        compute_finish(pop->world->compute);
    }
    fill_outbox(pop, emigrants);
    routing_deliver(pop);
}

static void depart(population *pop, u32 outside, bool sends) {
    queue_departures(pop, outside, sends);
    share_of(pop)->fetched = 0;
    if (sends) {
        routing_fetch_tallies(pop);
        compute_finish(pop->world->compute);
    }
}

void migrate(population *pop, bool sends) {
    routing_list_outside(pop, pop->world->division->own, false);
    routing_fetch_tallies(pop);
    compute_finish(pop->world->compute);
    const u32 outside = routing_tally(pop, TALLY_LISTED);
    depart(pop, outside, sends);
    population_counts(pop)->count -= outside;
    if (sends) {
        hand_over(pop);
    }
}

// Few leave in a step, but their number varies much.
void migration_begin(population *pop) {
    share *s = share_of(pop);
    routing_list_outside(pop, pop->world->division->own, true);
    const u32 guess = routing_guess(2 * (u64)s->leavers);
    const u32 leavers = guess < s->routing.count ? guess : s->routing.count;
    queue_departures(pop, s->ghosts + leavers, true);
    fetch_emigrants(pop, leavers);
    routing_fetch_tallies(pop);
}

void migration_end(population *pop) {
    share *s = share_of(pop);
    const u32 outside = routing_tally(pop, TALLY_LISTED);
    if (outside > s->routing.room) {
        depart(pop, outside, true);
    }
    s->leavers = outside > s->ghosts ? outside - s->ghosts : 0;
    population_counts(pop)->count -= outside;
    hand_over(pop);
}
