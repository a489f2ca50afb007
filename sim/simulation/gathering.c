#include "simulation/gathering.h"

#include "core/inspect.h"
#include "simulation/simulation.h"

enum { LARGEST_BATCH = 1 << 17 }; // 6 MB for a picture

// What the first rank asks of all. One whose plan has no words ends the gathering.
typedef struct request {
    u32 kind;
    gathered_batch batch;
    pack_plan plan;
} request;

// Gives the others the first rank's, where theirs are zero.
static void share_request(const world *w, request *asked) {
    u32 words[sizeof *asked / sizeof(u32)];
    memcpy(words, asked, sizeof words);
    ranks_add_words(world_ranks(w), words, LENGTH_OF(words));
    memcpy(asked, words, sizeof words);
}

// Only the first rank has an `out`.
static void collect_rows(world *w, const request *asked, cl_mem out) {
    population *pop = &w->populations[asked->kind];
    const gathered_batch *batch = &asked->batch;
    const size_t count = batch->rank == w->ranks->rank ? batch->count : 0;
    text own = {0}, all = {0};
    if (compute_check_memory(w->compute, text_resize(&own, count * asked->plan.words * sizeof(u32)),
                             "gathering particles")) {
        population_read_run(pop, &asked->plan, batch->first, count, own.data);
    }
    if (world_ranks(w)) {
        compute_check_memory(w->compute, ranks_collect(w->ranks, own.data, own.length, &all),
                             "gathering particles");
    }
    compute_write(w->compute, out, 0, all.data, all.length);
    text_free(&own);
    text_free(&all);
}

bool gathering_is_needed(const shoal_sim *sim) {
    return sim->caller.ranks != NULL;
}

size_t gathering_choose_batch(shoal_sim *sim, shoal_kind kind, uint64_t after) {
    const population *pop = &sim->world->populations[kind];
    for (u32 rank = 0; rank < sim->caller.ranks->count; rank++) {
        const u64 count = population_count_on(pop, rank);
        if (after < count) {
            const u64 some = count - after < LARGEST_BATCH ? count - after : LARGEST_BATCH;
            sim->gathered = (gathered_batch){rank, (u32)after, (u32)some};
            return some;
        }
        after -= count;
    }
    sim->gathered = (gathered_batch){0};
    return 0;
}

void gathering_pack(shoal_sim *sim, shoal_kind kind, const pack_plan *plan, cl_mem out) {
    request asked = {kind, sim->gathered, *plan};
    if (plan->words > 0) {
        share_request(sim->world, &asked);
        collect_rows(sim->world, &asked, out);
    }
}

bool gathering_begin(shoal_sim *sim) {
    while (!ranks_leads(sim->caller.ranks)) {
        request asked = {0};
        share_request(sim->world, &asked);
        if (asked.plan.words == 0) {
            return false;
        }
        collect_rows(sim->world, &asked, NULL);
    }
    return true;
}

shoal_status gathering_end(shoal_sim *sim, shoal_status own, shoal_error *error) {
    const shoal_ranks *ranks = sim->caller.ranks;
    if (ranks_leads(ranks)) {
        share_request(sim->world, &(request){0});
    }
    return ranks_agree(ranks, ranks && own == SHOAL_OK ? engine_status(&sim->engine, error) : own,
                       error);
}
