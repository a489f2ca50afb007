#include "simulation/gathering.h"

#include "core/inspect.h"
#include "simulation/simulation.h"

// What the first rank asks of all. One whose plan has no words ends the gathering.
typedef struct request {
    u32 kind;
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
    const size_t bytes = (size_t)population_counts(pop)->count * asked->plan.words * sizeof(u32);
    cl_mem packed = compute_buffer(w->compute, bytes);
    text own = {0}, all = {0};
    population_pack(pop, &asked->plan, NULL, packed);
    bool has_room = text_resize(&own, bytes);
    compute_read(w->compute, packed, 0, own.data, own.length);
    has_room = has_room && (!world_ranks(w) || ranks_collect(w->ranks, own.data, bytes, &all));
    compute_check_memory(w->compute, has_room, "gathering particles");
    compute_write(w->compute, out, 0, all.data, all.length);
    compute_release(w->compute, &packed);
    text_free(&own);
    text_free(&all);
}

void gathering_pack(population *pop, const pack_plan *plan, cl_mem out) {
    request asked = {pop->kind, *plan};
    if (plan->words > 0) {
        share_request(pop->world, &asked);
        collect_rows(pop->world, &asked, out);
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
