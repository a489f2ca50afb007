// Ghosts, and the halos that keep them current from pass to pass.
#include "core/division_state.h"
#include "input/words.h"

// ---- Fetching them

// Beyond the longest search by what the sides of two regions lean, 2 sqrt(3) slopes at most. The
// rest of the 4 is for rounding.
static double reach_of(const population *pop) {
    return GRID_MARGIN * fmax(pop->needs.longest_radius, pop->reach) +
           4 * CUT_SLOPE * pop->world->division->furthest;
}

// Along a periodic axis, no particle lies beyond the domain.
static region within_periods(region r, const grid_box *box) {
    for (int axis = 0; axis < box->dimensions; axis++) {
        if (box->periodic[axis]) {
            r.low.s[axis] = fmaxf(r.low.s[axis], (float)box->corner[axis]);
            r.high.s[axis] = fminf(r.high.s[axis], (float)(box->corner[axis] + box->size[axis]));
        }
    }
    return r;
}

region world_region_within_periods(const world *w) {
    const grid_box box = world_box(w);
    return within_periods(world_region(w), &box);
}

// A table of cells that spans the whole domain would have to scatter its rows, which slows a
// search. Periodic sides stay whole, since the kernels depend on how cells fit them.
grid_box population_box(const population *pop) {
    const world *w = pop->world;
    grid_box box = world_box(w);
    if (!division_is_cut(w) || box.periodic[0] || box.periodic[1] || box.periodic[2]) {
        return box;
    }
    const region own = region_of(w->division, w->ranks->rank);
    for (int axis = 0; axis < box.dimensions; axis++) {
        const scene_boundary *sides = w->scene->domain.boundary[axis];
        const double low =
            fmax(own.low.s[axis], sides[0] == SCENE_WALL ? box.corner[axis] : -INFINITY);
        const double high =
            fmin(own.high.s[axis],
                 sides[1] == SCENE_WALL ? box.corner[axis] + box.size[axis] : INFINITY);
        box.size[axis] =
            high > low ? fmin(high - low + 2 * reach_of(pop), box.size[axis]) : box.size[axis];
    }
    return box;
}

static bool are_near(region a, region b, const grid_box *box, double reach) {
    bool near = true;
    for (int axis = 0; axis < box->dimensions; axis++) {
        bool any = false;
        for (int lap = -box->periodic[axis]; lap <= box->periodic[axis]; lap++) {
            const double shift = lap * box->size[axis];
            any |= a.low.s[axis] + shift - reach <= b.high.s[axis] &&
                   a.high.s[axis] + shift + reach >= b.low.s[axis];
        }
        near &= any;
    }
    return near;
}

// The part of a region that no other can see into.
static region interior_of(region own, const grid_box *box, double reach) {
    const region clipped = within_periods(own, box);
    for (int axis = 0; axis < box->dimensions; axis++) {
        if (isfinite(own.low.s[axis]) || isfinite(own.high.s[axis])) {
            own.low.s[axis] = (float)(clipped.low.s[axis] + reach);
            own.high.s[axis] = (float)(clipped.high.s[axis] - reach);
        }
    }
    return own;
}

// Gives the device the regions within reach, and sets `out` to 1 for their ranks.
static void find_peers(population *pop, const grid_box *box, double reach) {
    const division *d = pop->world->division;
    compute *c = pop->world->compute;
    share *s = share_of(pop);
    const region own = world_region_within_periods(pop->world);
    text peers = {0};
    for (unsigned k = 0; k < d->ranks->count; k++) {
        const region other = within_periods(region_of(d, k), box);
        s->out[k] = k != d->ranks->rank && are_near(own, other, box, reach);
        text_append(&peers, &other, s->out[k] * sizeof other);
    }
    if (compute_check_memory(c, !peers.failed, "talking to other ranks") && peers.length > 0 &&
        (peers.length != s->peers.length || memcmp(peers.data, s->peers.data, peers.length) != 0)) {
        compute_store(c, &s->routing.peers, peers.data, peers.length);
    }
    text_free(&s->peers);
    s->peers = peers;
    s->routing.peer_count = (u32)(peers.length / sizeof(region));
}

// Queues the choice of each peer's ghosts, among so many particles near the sides.
static void pick_ghosts(population *pop, u32 room) {
    share *s = share_of(pop);
    const size_t peers = s->routing.peer_count, pairs = peers * room;
    if (pairs > UINT32_MAX) {
        compute_fail(
            pop->world->compute, CL_INVALID_VALUE,
            "the %s reach too far for so many ranks: about %u particles are near %zu others",
            pop->type->name, room, peers);
    }
    s->routing.room = room;
    routing_pick(pop, FLAG_SEEN, room, pairs, TALLY_PICKED);
    routing_run(pop, FIND_STARTS, peers + 1);
}

// Queues the way of so many picks to the outbox.
static void fetch_picks(population *pop, u32 most) {
    share *s = share_of(pop);
    routing *r = &s->routing;
    const size_t bytes = (size_t)most * pop->layout.words * sizeof(u32);
    s->fetched = most;
    routing_fit(pop, &r->shown, most * sizeof(u32));
    routing_fit(pop, &r->parcel, bytes);
    routing_run(pop, PACK_GHOSTS, most);
    if (routing_resize(pop->world, &s->outbox, bytes)) {
        compute_queue_read(pop->world->compute, r->parcel, s->outbox.data, bytes);
    }
}

void ghosts_begin(population *pop) {
    share *s = share_of(pop);
    const grid_box box = world_box(pop->world);
    const double reach = reach_of(pop);
    s->routing.reach = (float)reach;
    find_peers(pop, &box, reach);
    routing_list_outside(pop, interior_of(pop->world->division->own, &box, reach), false);
    pick_ghosts(pop, routing_guess(s->near_sides));
    fetch_picks(pop, routing_guess(s->shown));
    routing_fetch_tallies(pop);
}

// Has all picks in the outbox, and turns `out` into their counts for each rank.
static void fill_outbox(population *pop) {
    compute *c = pop->world->compute;
    share *s = share_of(pop);
    s->near_sides = routing_tally(pop, TALLY_LISTED);
    if (s->near_sides > s->routing.room) {
        pick_ghosts(pop, s->near_sides);
        s->fetched = 0;
        routing_fetch_tallies(pop);
        compute_finish(c);
    }
    s->shown = routing_tally(pop, TALLY_PICKED);
    if (s->shown > s->fetched) {
        fetch_picks(pop, s->shown);
        compute_finish(c);
    }
    size_t start = TALLY_STARTS;
    for (unsigned k = 0; k < pop->world->division->ranks->count; k++) {
        if (s->out[k]) {
            s->out[k] = routing_tally(pop, start + 1) - routing_tally(pop, start);
            start++;
        }
    }
}

// The parts have asked for slots beyond the count, and keep as many beyond the ghosts.
void ghosts_end(population *pop) {
    share *s = share_of(pop);
    particle_counts *those = population_counts(pop);
    const size_t spare = pop->slots > those->count ? pop->slots - those->count : 0;
    s->own = those->count;
    fill_outbox(pop);
    s->ghosts = routing_deliver(pop);
    s->haunted = true, s->buried = false, s->stale = 0;
    those->active = those->count;
    pop->slots = those->count + spare > 0 ? those->count + spare : 1;
    pop->changing = true;
    population_make_room(pop, pop->slots);
}

void population_link_ghosts(population *pop) {
    engine *e = pop->world->engine;
    if (!world_ranks(pop->world) || !share_of(pop)->haunted) {
        return;
    }
    routing *r = &share_of(pop)->routing;
    routing_fit(pop, &r->places, pop->slots * sizeof(u32));
    if (pop->has_removals && compute_ok(&e->compute)) {
        engine_check(e, clprim_fill(e->primitives, &(clprim_fill_desc){.out = r->places,
                                                                       .value = &(u32){UINT32_MAX},
                                                                       .count = pop->slots}));
    }
    routing_run(pop, FIND_PLACES, pop->slots);
}

void population_bury_ghosts(population *pop) {
    share *s = pop->world->division ? share_of(pop) : NULL;
    if (s && s->haunted && !s->buried) {
        s->routing.count = s->own;
        routing_run(pop, BURY_GHOSTS, s->ghosts);
        s->buried = true;
    }
}

// ---- Halos

void population_add_halo(population *pop, halo_field added) {
    share *s = pop->world->division ? share_of(pop) : NULL;
    size_t index = 0;
    while (s && index < s->halo_count && strcmp(s->halos[index].name, added.name) != 0) {
        index++;
    }
    if (s && index < MAX_HALO_FIELDS) {
        s->halos[index] = added;
        s->halo_count += index == s->halo_count;
    }
}

static cl_mem buffer_of(population *pop, const halo_field *f) {
    const cl_mem *kept = f->scratch ? population_scratch(pop, f->scratch) : &pop->state;
    return kept ? *kept : NULL;
}

// A step is rehearsed before the run, so a field of unknown layout is found then.
static void note_stale(population *pop, const char *writer, const char *names, const char *but) {
    share *s = share_of(pop);
    for (size_t i = 0; i < s->halo_count; i++) {
        const halo_field *f = &s->halos[i];
        if (!word_is_among(span_of(f->name), names ? names : "") ||
            word_is_among(span_of(f->name), but ? but : "") || !buffer_of(pop, f)) {
            continue;
        }
        s->stale |= (uint64_t)1 << i;
        if (!f->planes) {
            compute_fail(pop->world->compute, CL_INVALID_OPERATION,
                         "%s cannot run on several ranks, which do not know how its '%s' is stored",
                         writer, f->name);
        }
    }
}

void population_note_writes(population *pop, const pass *which) {
    if (pop->world->division) {
        note_stale(pop, which->name, which->writes, which->unshared);
    }
}

// Runs a pass for each stale field, with its place in the rows of the parcel.
static void for_stale_fields(population *pop, routing_pass which, size_t rows) {
    share *s = share_of(pop);
    routing *r = &s->routing;
    r->first_word = 0;
    for (size_t i = 0; i < s->halo_count; i++) {
        if (s->stale >> i & 1) {
            r->field = buffer_of(pop, &s->halos[i]);
            r->words = s->halos[i].words;
            r->planes = s->halos[i].planes;
            routing_run(pop, which, rows);
            r->first_word += r->words;
        }
    }
}

static void send_stale_fields(population *pop) {
    world *w = pop->world;
    share *s = share_of(pop);
    routing *r = &s->routing;
    r->count = s->own;
    r->row_words = 0;
    for (size_t i = 0; i < s->halo_count; i++) {
        r->row_words += s->stale >> i & 1 ? s->halos[i].words : 0;
    }
    const size_t row = r->row_words * sizeof(u32);
    routing_fit(pop, &r->parcel, (s->shown > s->ghosts ? s->shown : s->ghosts) * row);
    for_stale_fields(pop, PACK_HALO, s->shown);
    if (routing_resize(w, &s->outbox, s->shown * row)) {
        compute_queue_read(w->compute, r->parcel, s->outbox.data, s->shown * row);
    }
    compute_finish(w->compute);
    routing_send(pop, row);
    compute_queue_write(w->compute, r->parcel, s->inbox.data, s->ghosts * row);
    for_stale_fields(pop, UNPACK_HALO, s->ghosts);
    s->stale = 0;
}

void population_update_halos(population *pop) {
    if (world_ranks(pop->world) && share_of(pop)->haunted) {
        sums_agree_in_step(pop->world, false);
        if (share_of(pop)->stale) {
            send_stale_fields(pop);
        }
    }
}

void population_renew_ghosts(population *pop, const char *names) {
    if (world_ranks(pop->world) && share_of(pop)->haunted) {
        share_of(pop)->stale = 0;
        note_stale(pop, pop->type->name, names, NULL);
        send_stale_fields(pop);
    }
}
