// The passes and the messages by which records go from rank to rank.
#include "core/division_state.h"
#include "core/inspect.h"

static const binding numbers[] = {
    BIND_STRUCT(routing, region, bounds),  BIND_NUMBER(routing, u32, count),
    BIND_NUMBER(routing, u32, ends_step),  BIND_NUMBER(routing, u32, room),
    BIND_NUMBER(routing, u32, stride),     BIND_NUMBER(routing, u32, rank_count),
    BIND_NUMBER(routing, u32, peer_count), BIND_NUMBER(routing, float, reach),
    BIND_NUMBER(routing, u32, words),      BIND_NUMBER(routing, u32, first_word),
    BIND_NUMBER(routing, u32, row_words),  BIND_NUMBER(routing, u64, planes),
    BIND_BUFFER(routing, uint, field),     {0},
};

static const binding buffers[] = {
    BIND_BUFFER(routing, cut, cuts),
    BIND_BUFFER(routing, region, peers),
    BIND_BUFFER(routing, uint, flags),
    BIND_BUFFER(routing, uint, picks),
    BIND_BUFFER(routing, uint, tallies),
    BIND_BUFFER(routing, uint, parcel),
    BIND_BUFFER(routing, uint, shown),
    BIND_BUFFER(routing, uint, places),
    {0},
};

#define SOURCE "kernels/core/routing.cl"
#define RECORDS "capacity clock count ends_step "
#define HALO "places capacity planes words first_word row_words "
static const pass passes[] = {
    [FLAG_OUTSIDE] = {"flag_outside", SOURCE, .reads = RECORDS "bounds state",
                      .writes = "sorted_keys"},
    [FLAG_LIVING] = {"flag_living", SOURCE, .reads = "state capacity order tallies",
                     .writes = "flags"},
    [PACK_EMIGRANTS] = {"pack_emigrants", SOURCE,
                        .reads = "bounds state capacity order picks tallies cuts rank_count",
                        .writes = "parcel sorted"},
    [FLAG_FILLERS] = {"flag_fillers", SOURCE, .reads = RECORDS "sorted_keys tallies",
                      .writes = "flags"},
    [CLOSE_GAPS] = {"close_gaps", SOURCE, .reads = RECORDS "order picks tallies room",
                    .writes = "state"},
    [SAMPLE_PLACES] = {"sample_places", SOURCE, .reads = "bounds state capacity count stride",
                       .writes = "parcel"},
    [FLAG_SEEN] = {"flag_seen", SOURCE,
                   .reads = "state capacity shape order tallies room peers peer_count reach",
                   .writes = "flags"},
    [FIND_STARTS] = {"find_starts", SOURCE, .reads = "picks room", .writes = "tallies"},
    [PACK_GHOSTS] = {"pack_ghosts", SOURCE, .reads = "state capacity order picks tallies room",
                     .writes = "shown parcel"},
    [FIND_PLACES] = {"find_places", SOURCE, .reads = "clock order", .writes = "places"},
    [BURY_GHOSTS] = {"bury_ghosts", SOURCE, .reads = "places count capacity", .writes = "state"},
    [PACK_HALO] = {"pack_halo", SOURCE, .reads = HALO "shown field", .writes = "parcel"},
    [UNPACK_HALO] = {"unpack_halo", SOURCE, .reads = HALO "count parcel", .writes = "field"},
};

static size_t tally_bytes(const population *pop) {
    return (TALLY_STARTS + (size_t)pop->world->division->ranks->count) * sizeof(u32);
}

void routing_configure(population *pop) {
    share *s = share_of(pop);
    s->routing.rank_count = pop->world->division->ranks->count;
    compute_fit(pop->world->compute, &s->routing.tallies, tally_bytes(pop));
    routing_resize(pop->world, &s->tallies, tally_bytes(pop));
    program_begin(&s->program, &pop->world->engine->programs);
    population_describe(pop, &s->program);
    program_include(&s->program, "kernels/core/region.h");
    program_bind(&s->program, NULL, numbers, &s->routing);
    program_bind(&s->program, NULL, buffers, &s->routing);
    for (size_t i = 0; i < LENGTH_OF(passes); i++) {
        PROGRAM_ADD(&s->program, &passes[i]);
    }
    program_build(&s->program);
}

void routing_destroy(population *pop) {
    share *s = share_of(pop);
    routing_release(pop->world, &s->tallies);
    routing_release(pop->world, &s->outbox);
    routing_release(pop->world, &s->inbox);
    text_free(&s->peers);
    bindings_release(pop->world->compute, buffers, &s->routing);
    program_free(&s->program);
}

void routing_run(population *pop, routing_pass which, size_t items) {
    engine_run(pop->world->engine, &share_of(pop)->program, &passes[which], items);
}

void routing_fit(population *pop, cl_mem *buffer, size_t bytes) {
    if (!*buffer || compute_size_of(*buffer) < bytes) {
        compute_fit(pop->world->compute, buffer, bytes + bytes / 8);
    }
}

void routing_release(const world *w, host_buffer *box) {
    if (box->data) {
        compute_finish(w->compute);
    }
    compute_release_host(w->compute, box);
}

bool routing_resize(const world *w, host_buffer *box, size_t bytes) {
    if (!box->data || box->size < bytes) {
        routing_release(w, box);
        *box = compute_host_buffer(w->compute, bytes + bytes / 8 + 1);
    }
    return compute_check_memory(w->compute, box->data, "talking to other ranks");
}

static void list_flags(population *pop, cl_mem flags, size_t count, cl_mem list, size_t tally) {
    engine *e = pop->world->engine;
    cl_mem tallies = share_of(pop)->routing.tallies;
    if (count == 0) {
        compute_fill(&e->compute, tallies, tally * sizeof(u32), sizeof(u32), &(u32){0});
    } else if (compute_ok(&e->compute)) {
        const clprim_compact_desc desc = {
            .flags = flags, .out = list, .count = count, .kept = tallies, .kept_offset = tally};
        engine_check(e, clprim_compact(e->primitives, &desc));
    }
}

void routing_pick(population *pop, routing_pass flagging, size_t items, size_t flags,
                  size_t tally) {
    routing *r = &share_of(pop)->routing;
    routing_fit(pop, &r->flags, flags * sizeof(u32));
    routing_fit(pop, &r->picks, flags * sizeof(u32));
    routing_run(pop, flagging, items);
    list_flags(pop, r->flags, flags, r->picks, tally);
}

// Only births that the host has heard of take a step beyond its slots.
void routing_list_outside(population *pop, region bounds, bool ends_step) {
    routing *r = &share_of(pop)->routing;
    const particle_counts *those = population_counts(pop);
    r->bounds = bounds;
    r->ends_step = ends_step;
    r->count = !ends_step                   ? those->count
               : those->active > pop->slots ? those->active
                                            : (u32)pop->slots;
    routing_run(pop, FLAG_OUTSIDE, r->count);
    list_flags(pop, pop->grid.sorted_keys, r->count, pop->grid.order, TALLY_LISTED);
}

u32 routing_guess(u64 last) {
    enum { SHARE_MORE = 32, FEW_MORE = 256 }; // these cost less than a wait
    const u64 guess = last + last / SHARE_MORE + FEW_MORE;
    return guess < INT32_MAX ? (u32)guess : INT32_MAX;
}

void routing_fetch_tallies(population *pop) {
    share *s = share_of(pop);
    compute_queue_read(pop->world->compute, s->routing.tallies, s->tallies.data, tally_bytes(pop));
}

u32 routing_tally(const population *pop, size_t which) {
    return compute_ok(pop->world->compute) ? ((const u32 *)share_of(pop)->tallies.data)[which] : 0;
}

size_t routing_send(population *pop, size_t row_bytes) {
    division *d = pop->world->division;
    share *s = share_of(pop);
    size_t rows = 0;
    for (unsigned k = 0; k < d->ranks->count; k++) {
        rows += s->in[k];
        d->sent += s->out[k] * row_bytes;
    }
    if (routing_resize(pop->world, &s->inbox, rows * row_bytes)) {
        d->ranks->exchange(s->outbox.data, s->out, s->inbox.data, s->in, row_bytes);
    }
    return rows;
}

u32 routing_deliver(population *pop) {
    world *w = pop->world;
    share *s = share_of(pop);
    const size_t record_bytes = pop->layout.words * sizeof(u32);
    if (!world_ranks(w)) {
        return 0;
    }
    w->division->ranks->transpose(s->out, s->in);
    particle_counts *those = population_counts(pop);
    const size_t come = routing_send(pop, record_bytes), all = those->count + come;
    population_make_room(pop, all);
    if (!compute_ok(w->compute) || come == 0) {
        return 0;
    }
    compute_queue_write(w->compute, pop->grid.sorted, s->inbox.data, come * record_bytes);
    population_import_staged(pop, those->count, come);
    those->count = (u32)all;
    return (u32)come;
}
