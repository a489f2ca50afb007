// The passes and the messages by which records go from rank to rank.
#include "core/division_state.h"
#include "core/inspect.h"

static const binding numbers[] = {
    BIND_STRUCT(routing, region, bounds),
    BIND_NUMBER(routing, u32, count),
    BIND_NUMBER(routing, u32, listed),
    BIND_NUMBER(routing, u32, rank_count),
    BIND_NUMBER(routing, float, reach),
    BIND_NUMBER(routing, u32, words),
    BIND_NUMBER(routing, u32, first_word),
    BIND_NUMBER(routing, u32, row_words),
    BIND_NUMBER(routing, u64, planes),
    BIND_BUFFER(routing, uint, field),
    {0},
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
#define HALO "places capacity planes words first_word row_words "
static const pass passes[] = {
    [FLAG_OUTSIDE] = {"flag_outside", SOURCE, .reads = "bounds state capacity",
                      .writes = "sorted_keys"},
    [FLAG_LIVING] = {"flag_living", SOURCE, .reads = "state capacity order", .writes = "flags"},
    [PACK_EMIGRANTS] = {"pack_emigrants", SOURCE,
                        .reads = "bounds state capacity order picks tallies cuts rank_count",
                        .writes = "flags sorted"},
    [CLOSE_GAPS] = {"close_gaps", SOURCE, .reads = "capacity order count listed",
                    .writes = "state"},
    [SAMPLE_PLACES] = {"sample_places", SOURCE, .reads = "bounds state capacity count listed",
                       .writes = "parcel"},
    [FLAG_SEEN] = {"flag_seen", SOURCE, .reads = "state capacity shape order listed peers reach",
                   .writes = "flags"},
    [FIND_STARTS] = {"find_starts", SOURCE, .reads = "picks listed", .writes = "tallies"},
    [PACK_GHOSTS] = {"pack_ghosts", SOURCE, .reads = "state capacity order picks tallies listed",
                     .writes = "shown parcel"},
    [FIND_PLACES] = {"find_places", SOURCE, .reads = "clock order", .writes = "places"},
    [BURY_GHOSTS] = {"bury_ghosts", SOURCE, .reads = "clock bounds sorted capacity",
                     .writes = "state"},
    [PACK_HALO] = {"pack_halo", SOURCE, .reads = HALO "shown field", .writes = "parcel"},
    [UNPACK_HALO] = {"unpack_halo", SOURCE, .reads = HALO "count parcel", .writes = "field"},
};

void routing_configure(population *pop) {
    share *s = share_of(pop);
    s->routing.rank_count = pop->world->division->ranks->count;
    compute_fit(pop->world->compute, &s->routing.tallies,
                (2 + (size_t)s->routing.rank_count) * sizeof(u32));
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
    bindings_release(pop->world->compute, buffers, &share_of(pop)->routing);
    program_free(&share_of(pop)->program);
}

void routing_run(population *pop, routing_pass which, size_t items) {
    engine_run(pop->world->engine, &share_of(pop)->program, &passes[which], items);
}

void routing_fit(population *pop, cl_mem *buffer, size_t bytes) {
    if (!*buffer || compute_size_of(*buffer) < bytes) {
        compute_fit(pop->world->compute, buffer, bytes + bytes / 8);
    }
}

bool routing_resize(const world *w, host_buffer *box, size_t bytes) {
    if (!box->data || box->size < bytes) {
        compute_release_host(w->compute, box);
        *box = compute_host_buffer(w->compute, bytes + bytes / 8 + 1);
    }
    return compute_check_memory(w->compute, box->data, "talking to other ranks");
}

void routing_list(population *pop, cl_mem flags, size_t count, cl_mem list) {
    engine *e = pop->world->engine;
    if (compute_ok(&e->compute)) {
        engine_check(e, clprim_compact(e->primitives, &(clprim_compact_desc){
                                                          .flags = flags,
                                                          .out = list,
                                                          .count = count,
                                                          .kept = share_of(pop)->routing.tallies,
                                                      }));
    }
}

u32 routing_list_outside(population *pop, region bounds) {
    routing *r = &share_of(pop)->routing;
    r->bounds = bounds;
    r->count = population_counts(pop)->count;
    r->listed = 0;
    if (r->count > 0) {
        routing_run(pop, FLAG_OUTSIDE, r->count);
        routing_list(pop, pop->grid.sorted_keys, r->count, pop->grid.order);
        compute_read(pop->world->compute, r->tallies, 0, &r->listed, sizeof r->listed);
    }
    return r->listed;
}

size_t routing_send(world *w, const u64 *out, const u64 *in, size_t row_bytes) {
    division *d = w->division;
    size_t rows = 0;
    for (unsigned k = 0; k < d->ranks->count; k++) {
        rows += in[k];
        d->sent += out[k] * row_bytes;
    }
    if (routing_resize(w, &d->inbox, rows * row_bytes)) {
        d->ranks->exchange(d->outbox.data, out, d->inbox.data, in, row_bytes);
    }
    return rows;
}

u32 routing_deliver(population *pop, const u64 *out, u64 *in) {
    world *w = pop->world;
    const size_t record_bytes = pop->layout.words * sizeof(u32);
    if (!world_ranks(w)) {
        return 0;
    }
    w->division->ranks->transpose(out, in);
    particle_counts *those = population_counts(pop);
    const size_t come = routing_send(w, out, in, record_bytes), all = those->count + come;
    population_make_room(pop, all);
    if (!compute_ok(w->compute) || come == 0) {
        return 0;
    }
    population_import(pop, those->count, come, (const u32 *)w->division->inbox.data);
    those->count = (u32)all;
    return (u32)come;
}
