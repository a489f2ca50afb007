// A rank's part in the step: when ghosts come and go, what all must agree on, and when to cut anew.
#include "core/division_state.h"
#include "input/limits.h"

#include <stdlib.h>

// A rank plans for this many times the mean, for its ghosts and for an uneven load.
static const double share_margin = 1.25;
// Space is cut anew when the imbalance has grown by this much; and now and then where the last cuts
// could not bring it within as much of 1.
static const double tolerated_imbalance = 0.05;
enum { RETRYING_STEPS = 32 };

const shoal_ranks *world_ranks(const world *w) {
    return w->division && compute_ok(w->compute) ? w->division->ranks : NULL;
}

// ---- Planning

const char *works_over_ranks(const part *self) {
    (void)self;
    return NULL;
}

shoal_status division_check(const world *w, shoal_error *error) {
    FOR_EACH_PART (p, w) {
        const scene_key *keys = p->type->section.keys;
        const char *what = !w->ranks               ? NULL
                           : p->type->beyond_ranks ? p->type->beyond_ranks(p)
                           : keys                  ? keys->name
                                                   : "one of its parts";
        if (what) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "%s: %s cannot be divided among ranks. Leave that out, or use one rank",
                        w->scene->name, what);
        }
    }
    return SHOAL_OK;
}

uint64_t world_share_of(const world *w, uint64_t count) {
    return w->ranks ? (uint64_t)ceil(share_margin * (double)count / w->ranks->count) : count;
}

// In short runs of ids, which deal out any count evenly.
bool division_seeds(const world *w, uint64_t id) {
    enum { RUN = 64 };
    return !w->ranks || id / RUN % w->ranks->count == w->ranks->rank;
}

uint64_t population_total(const population *pop) {
    return pop->model && pop->world->division ? share_of(pop)->total
           : pop->model                       ? population_counts(pop)->count
                                              : 0;
}

uint64_t population_count_on(const population *pop, unsigned rank) {
    return pop->model ? share_of(pop)->counts[rank] : 0;
}

double population_total_room(const population *pop) {
    const shoal_ranks *ranks = pop->world->ranks;
    return ranks ? floor((double)pop->room * ranks->count / share_margin) : (double)pop->room;
}

u32 population_room_left(const population *pop, double room) {
    const double others = (double)(population_total(pop) - population_counts(pop)->count);
    return (u32)fmin(fmax(floor(room) - others, 0), UINT32_MAX);
}

// ---- Making and configuring

shoal_status division_create(world *w, shoal_error *error) {
    if (!w->ranks) {
        return SHOAL_OK;
    }
    const size_t ranks = w->ranks->count;
    division *d = w->division = calloc(1, sizeof *d);
    bool ok = d && (d->cuts = calloc(ranks, sizeof *d->cuts));
    for (int kind = 0; kind < POPULATION_KINDS && ok; kind++) {
        share *s = &d->shares[kind];
        ok = (s->counts = calloc(3 * ranks, sizeof *s->counts));
        s->out = ok ? s->counts + ranks : NULL;
        s->in = ok ? s->out + ranks : NULL;
    }
    if (ok) {
        const grid_box box = world_box(w);
        for (int axis = 0; axis < 3; axis++) {
            d->furthest = fmaxf(d->furthest, (float)fmax(fabs(box.corner[axis]),
                                                         fabs(box.corner[axis] + box.size[axis])));
        }
        d->ranks = w->ranks;
        d->figures.imbalance = d->evenest = 1;
    }
    return ok ? SHOAL_OK : FAIL_NO_MEMORY(error);
}

static void forget_sums(division *d) {
    while (d->sum_count > 0) {
        text_free(&d->sums[--d->sum_count].agreed);
    }
}

// Neighbours may read every scratch field. Only a part knows how one of several items lies.
static void list_halos(population *pop) {
    const record_layout *records = &pop->grid.layout;
    uint64_t planes = 0;
    for (unsigned i = 0; i < records->plane_count; i++) {
        planes |= (uint64_t)1 << records->planes[i].first_word;
    }
    share_of(pop)->halo_count = 0;
    population_add_halo(pop, (halo_field){"state", NULL, records->words, planes});
    for (const scratch_field *f = pop->scratch; f < pop->scratch + pop->scratch_count; f++) {
        const unsigned words = (unsigned)(f->bytes_each / sizeof(u32));
        population_add_halo(pop,
                            (halo_field){f->name, f->name, words, f->items == 1 && words <= 64});
    }
}

void division_configure(world *w) {
    division *d = w->division;
    if (!d) {
        return;
    }
    forget_sums(d);
    FOR_EACH_POPULATION (pop, w) {
        program *p = &pop->program;
        program_define(p, "RANKS", 1);
        program_include(p, "kernels/core/region.h");
        program_bind_one(p, "world", (binding)BIND_STRUCT(division, region, own), d);
        program_bind_one(p, "world", (binding)BIND_NUMBER(share, u64, total), share_of(pop));
        list_halos(pop);
        routing_configure(pop);
    }
}

void division_destroy(world *w) {
    division *d = w->division;
    if (!d) {
        return;
    }
    FOR_EACH_POPULATION (pop, w) {
        routing_destroy(pop);
    }
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        free(d->shares[kind].counts);
    }
    forget_sums(d);
    routing_release(w, &d->outbox);
    routing_release(w, &d->inbox);
    free(d->cuts);
    free(d);
}

// ---- What all must know

typedef struct news {
    step_clock clock;
    u64 device_bytes, sent;
} news;

static void take_news(world *w, const news *from, unsigned rank) {
    division *d = w->division;
    step_clock *now = &w->engine->now;
    now->proposal = from->clock.proposal < now->proposal ? from->clock.proposal : now->proposal;
    if (from->clock.fault && !now->fault) {
        now->fault = from->clock.fault;
        now->fault_kind = from->clock.fault_kind;
        memcpy(now->fault_place, from->clock.fault_place, sizeof now->fault_place);
    }
    for (int kind = 0; kind < POPULATION_KINDS; kind++) {
        const particle_counts *theirs = &from->clock.population[kind];
        u32 *crowd = &now->population[kind].crowd;
        *crowd = theirs->crowd > *crowd ? theirs->crowd : *crowd;
        d->shares[kind].total += d->shares[kind].counts[rank] = theirs->count;
    }
    if (from->device_bytes > d->figures.device_bytes) {
        d->figures.device_bytes = from->device_bytes;
    }
    d->figures.halo_bytes =
        fmax(d->figures.halo_bytes, d->steps ? (double)from->sent / (double)d->steps : 0);
}

// Gives every rank the counts, the shortest step and the first fault. Returns the imbalance.
static double hear_all(world *w) {
    division *d = w->division;
    engine *e = w->engine;
    if (!routing_resize(w, &d->inbox, d->ranks->count * sizeof(news))) {
        return 1;
    }
    const news own = {e->now, e->compute.peak_bytes + clprim_scratch_bytes(e->primitives), d->sent};
    d->ranks->gather(&own, sizeof own, d->inbox.data);
    e->now.fault = FAULT_NONE;
    d->shares[SHOAL_FLUID].total = d->shares[SHOAL_AGENTS].total = 0;
    d->figures.halo_bytes = 0;
    double fullest = 0, all = 0;
    for (unsigned k = 0; k < d->ranks->count; k++) {
        take_news(w, (const news *)d->inbox.data + k, k);
        const u64 count = d->shares[SHOAL_FLUID].counts[k] + d->shares[SHOAL_AGENTS].counts[k];
        fullest = fmax(fullest, (double)count);
        all += (double)count;
    }
    return all > 0 ? fullest * d->ranks->count / all : 1;
}

// Returns the imbalance.
static double adopt_cuts(world *w) {
    division *d = w->division;
    d->own = region_of(d, d->ranks->rank);
    FOR_EACH_POPULATION (pop, w) {
        cl_mem *cuts = &share_of(pop)->routing.cuts;
        compute_store(w->compute, cuts, d->cuts, d->ranks->count * sizeof(cut));
        migrate(pop, true);
        const grid_box box = population_box(pop);
        grid_configure(&pop->grid, &box, &pop->needs);
    }
    return hear_all(w);
}

static void balance(world *w) {
    cut_space(w);
    w->division->evenest = adopt_cuts(w);
}

// Nearly all particles have moved, which they will not again.
static void give_back_room(world *w) {
    FOR_EACH_POPULATION (pop, w) {
        compute_release(w->compute, &share_of(pop)->routing.flags);
        compute_release(w->compute, &share_of(pop)->routing.picks);
        compute_release(w->compute, &share_of(pop)->routing.parcel);
        routing_release(w, &share_of(pop)->outbox);
        routing_release(w, &share_of(pop)->inbox);
    }
}

void division_start(world *w) {
    division *d = w->division;
    if (!world_ranks(w)) {
        return;
    }
    hear_all(w);
    if (d->is_cut) {
        adopt_cuts(w);
    } else {
        balance(w);
        give_back_room(w);
        d->sent = 0;
    }
}

uint64_t division_note_removals(world *w, uint64_t own) {
    const uint64_t all = (uint64_t)ranks_reduce_one(world_ranks(w), (int64_t)own, RANKS_SUM);
    if (world_ranks(w)) {
        w->engine->now.removed += all - own;
        hear_all(w);
        clock_send(w->engine);
    }
    return all;
}

// ---- The step

// Once after each clock_fetch.
static void queue_clock(world *w) {
    step_clock *told = &w->division->told;
    *told = w->engine->now;
    compute_queue_write(w->compute, w->engine->clock, told, sizeof *told);
}

// Every rank has made them all, and keeps its own. Some may be ghosts for others.
static void adopt_births(population *pop) {
    particle_counts *those = population_counts(pop);
    share_of(pop)->total += those->born;
    pop->world->engine->now.emitted += those->born;
    those->count += those->born;
    those->born = 0;
    migrate(pop, false);
    ghosts_begin(pop);
    compute_finish(pop->world->compute);
}

void division_begin_step(world *w) {
    if (!world_ranks(w)) {
        return;
    }
    const step_clock before = w->engine->now;
    FOR_EACH_POPULATION (pop, w) {
        ghosts_begin(pop);
    }
    clock_fetch(w->engine);
    if (!w->engine->now.running) {
        return;
    }
    FOR_EACH_POPULATION (pop, w) {
        share_of(pop)->born = 0;
        if (population_counts(pop)->born > 0) {
            adopt_births(pop);
        }
        ghosts_end(pop);
    }
    queue_clock(w);
    FOR_EACH_POPULATION (pop, w) { // passes go by the crowds that the last step found
        population_counts(pop)->crowd = before.population[pop->kind].crowd;
    }
    sums_begin_step(w);
    engine_stage(w->engine, "ghosts");
}

static bool is_haunted(const world *w) {
    return world_ranks(w) &&
           (w->division->shares[SHOAL_FLUID].haunted || w->division->shares[SHOAL_AGENTS].haunted);
}

void division_end_moves(world *w) {
    if (is_haunted(w)) {
        sums_agree_in_step(w, true);
        FOR_EACH_POPULATION (pop, w) {
            population_bury_ghosts(pop);
        }
    }
}

void population_add_births(population *pop, uint64_t births) {
    share_of(pop)->born += births;
}

static void send_emigrants(population *pop) {
    particle_counts *those = population_counts(pop);
    those->count = those->active;
    share_of(pop)->haunted = false;
    migration_end(pop);
}

// The counts of births and removals are the run's, so the clock's own pass finds none to add.
void division_end_step(world *w) {
    if (!is_haunted(w)) {
        return;
    }
    division *d = w->division;
    step_clock *now = &w->engine->now;
    FOR_EACH_POPULATION (pop, w) {
        migration_begin(pop);
    }
    clock_fetch(w->engine);
    FOR_EACH_POPULATION (pop, w) {
        const u64 born = share_of(pop)->born + population_counts(pop)->born;
        population_counts(pop)->born = 0;
        now->emitted += born;
        now->removed += population_total(pop) + born;
        send_emigrants(pop);
    }
    d->steps++;
    double imbalance = hear_all(w);
    const double least = now->step % RETRYING_STEPS == 0 ? 1 : d->evenest;
    if (imbalance > least + tolerated_imbalance && !now->fault) {
        balance(w);
        imbalance = d->evenest;
    }
    d->figures.imbalance = fmax(d->figures.imbalance, imbalance);
    FOR_EACH_POPULATION (pop, w) {
        now->removed -= population_total(pop);
        population_counts(pop)->active = population_counts(pop)->count;
    }
    queue_clock(w);
    engine_stage(w->engine, "migration");
}

// ---- Outside a step

void population_haunt(population *pop) {
    if (world_ranks(pop->world)) {
        ghosts_begin(pop);
        clock_fetch(pop->world->engine);
        pop->slots = 0;
        ghosts_end(pop);
        population_counts(pop)->count = share_of(pop)->own;
        clock_send(pop->world->engine);
    }
}

void population_settle(population *pop, bool has_moved) {
    world *w = pop->world;
    if (!world_ranks(w) || !share_of(pop)->haunted) {
        return;
    }
    if (has_moved) {
        population_bury_ghosts(pop);
        migration_begin(pop);
        compute_finish(w->compute);
        send_emigrants(pop);
        hear_all(w);
        clock_send(w->engine);
    }
    share_of(pop)->haunted = false;
    w->division->sent = w->division->steps ? w->division->sent : 0;
}

division_figures division_figures_of(const world *w) {
    const engine *e = w->engine;
    return w->division ? w->division->figures
                       : (division_figures){
                             1, 0, e->compute.peak_bytes + clprim_scratch_bytes(e->primitives)};
}
