// Hands the particles that have left a rank's region to their new owners, however far those are.
#include "core/division_state.h"

// Sorts the emigrants' records, which the grid's `sorted` has, into the outbox by their ranks.
static void fill_outbox(population *pop) {
    world *w = pop->world;
    division *d = w->division;
    share *s = share_of(pop);
    u32 count = 0;
    compute_read(w->compute, s->routing.tallies, 0, &count, sizeof count);
    const size_t size = pop->layout.words * sizeof(u32);
    if (!routing_resize(w, &d->outbox, count * size) ||
        !routing_resize(w, &d->inbox, count * (sizeof(u32) + size))) {
        return;
    }
    u32 *owners = (u32 *)d->inbox.data;
    char *records = (char *)(owners + count);
    compute_read(w->compute, s->routing.flags, 0, owners, count * sizeof *owners);
    compute_read(w->compute, pop->grid.sorted, 0, records, count * size);
    if (!compute_ok(w->compute)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        s->out[owners[i]]++;
    }
    u64 *next = s->in;
    for (unsigned k = 0; k < d->ranks->count; k++) {
        next[k] = k ? next[k - 1] + s->out[k - 1] : 0;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(d->outbox.data + next[owners[i]]++ * size, records + i * size, size);
    }
}

static void pack_emigrants(population *pop, size_t outside) {
    routing *r = &share_of(pop)->routing;
    routing_fit(pop, &r->flags, outside * sizeof(u32));
    routing_fit(pop, &r->picks, outside * sizeof(u32));
    routing_run(pop, FLAG_LIVING, outside);
    routing_list(pop, r->flags, outside, r->picks);
    routing_run(pop, PACK_EMIGRANTS, outside);
}

void migrate(population *pop, bool sends) {
    const division *d = pop->world->division;
    share *s = share_of(pop);
    const u32 outside = routing_list_outside(pop, d->own);
    memset(s->out, 0, d->ranks->count * sizeof *s->out);
    const bool packs = sends && outside > 0;
    if (packs) {
        pack_emigrants(pop, outside);
    }
    routing_run(pop, CLOSE_GAPS, outside); // queued first, since each wait leaves the device idle
    if (packs) {
        fill_outbox(pop);
    }
    population_counts(pop)->count -= outside;
    if (sends) {
        routing_deliver(pop, s->out, s->in);
    }
}
