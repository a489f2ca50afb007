// What a checkpoint says of the ranks that wrote it, with which as many go on with the same bits.
#include "core/division_state.h"
#include "input/limits.h"

typedef struct saved_division {
    u64 totals[POPULATION_KINDS]; // the clock has only 32 bits for them
    u64 planned_counts[POPULATION_KINDS];
    u64 ranks;
    double evenest;
} saved_division;

static void archive_regions(world *w, const saved_division *kept, archive *a) {
    division *d = w->division;
    archive_array(a, "rank cuts", 0, d->cuts, d->ranks->count * sizeof(cut));
    bool sound = kept->evenest >= 1;
    for (unsigned k = 0; k < d->ranks->count; k++) {
        sound &= d->cuts[k].axis < (u32)w->scene->dimensions && isfinite(d->cuts[k].place);
    }
    for (size_t kind = 0; kind < POPULATION_KINDS; kind++) {
        u64 *counts = d->shares[kind].counts, sum = 0;
        archive_array(a, "rank counts", kind, counts, d->ranks->count * sizeof *counts);
        for (unsigned k = 0; k < d->ranks->count; k++) {
            sound &= counts[k] <= MAX_PARTICLES;
            sum += counts[k];
        }
        sound &= sum == kept->totals[kind] && kept->planned_counts[kind] <= 2 * MAX_PARTICLES;
        w->populations[kind].planned_count = kept->planned_counts[kind];
    }
    d->evenest = kept->evenest;
    d->is_cut = archive_require(a, sound, "ranks");
}

// Any other number of ranks reads the records in even runs, and then cuts space for itself.
static void deal_out(world *w, const saved_division *kept, archive *a) {
    const u64 ranks = ranks_count(w->ranks);
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        const u64 total = kept->totals[kind];
        if (total / ranks >= MAX_PARTICLES + (ranks == 1) && a->status == SHOAL_OK) {
            a->status = FAIL(a->error, SHOAL_BAD_INPUT,
                             "it has %llu particles, which need more ranks of shoal-mpi",
                             (unsigned long long)total);
        }
        for (u64 k = 0; k < ranks && w->division; k++) {
            w->division->shares[kind].counts[k] = total / ranks + (k < total % ranks);
        }
    }
}

void division_archive(world *w, archive *a) {
    division *d = w->division;
    saved_division kept = {.ranks = ranks_count(w->ranks), .evenest = d ? d->evenest : 1};
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        kept.totals[kind] = d && !archive_restores(a) ? d->shares[kind].total
                                                      : w->engine->now.population[kind].count;
        kept.planned_counts[kind] = w->populations[kind].planned_count;
    }
    const bool is_stored = archive_holds(a, "ranks", d != NULL);
    if (is_stored) {
        archive_struct(a, "ranks", &kept, sizeof kept);
    }
    if (is_stored && d && kept.ranks == d->ranks->count) {
        archive_regions(w, &kept, a);
    } else {
        deal_out(w, &kept, a);
    }
    if (d && a->earlier) {
        const division *before = a->earlier->division;
        d->figures = before->figures, d->sent = before->sent, d->steps = before->steps;
    }
    for (int kind = 0; kind < POPULATION_KINDS && d && a->status == SHOAL_OK; kind++) {
        d->shares[kind].total = kept.totals[kind];
        w->engine->now.population[kind].count = (u32)d->shares[kind].counts[d->ranks->rank];
    }
}

bool division_is_cut(const world *w) {
    return w->division && w->division->is_cut;
}

uint64_t population_first_record(const population *pop) {
    uint64_t first = 0;
    for (unsigned k = 0; pop->world->division && k < pop->world->ranks->rank; k++) {
        first += share_of(pop)->counts[k];
    }
    return first;
}
