// What the files behind division.h share.
#ifndef SIM_CORE_DIVISION_STATE_H
#define SIM_CORE_DIVISION_STATE_H

#include "core/world.h"

enum { MAX_HALO_FIELDS = 64, MAX_SHARED_SUMS = 16 };

// The arguments of kernels/core/routing.cl.
typedef struct routing {
    region bounds;
    u32 count, ends_step, room, stride, rank_count, peer_count;
    float reach;
    u32 words, first_word, row_words;
    u64 planes;
    cl_mem field; // not its own
    cl_mem cuts, peers, flags, picks, tallies, parcel;
    cl_mem shown;  // the records that others have ghosts of, rank after rank
    cl_mem places; // for each record, where the grid has it
} routing;

// A rank's part of one population.
typedef struct share {
    u64 total;      // over all ranks; in a step, with those that it has emitted
    u64 born;       // over all ranks, later in this step
    u64 *counts;    // of each rank, between steps
    u64 *out, *in;  // the ghosts that go to each rank, and those that come from each
    u32 own, shown; // records before the ghosts, and the sum of `out`
    u32 ghosts;
    u32 near_sides, leavers; // in the last step, from which this one's are guessed
    u32 fetched;             // the records that the host has asked the device for
    bool haunted;            // the grid has ghosts, and passes are to keep them current
    bool buried;

    halo_field halos[MAX_HALO_FIELDS];
    size_t halo_count;
    uint64_t stale; // a bit for each of those that a pass has written

    text peers; // the regions within reach, as the device has them
    host_buffer tallies, outbox, inbox;
    routing routing;
    program program;
} share;

typedef struct division {
    const shoal_ranks *ranks;
    cut *cuts;
    bool is_cut;
    region own;
    float furthest; // of the domain's coordinates, from 0
    double evenest; // the imbalance that the last cuts left

    share shares[POPULATION_KINDS];
    shared_sums sums[MAX_SHARED_SUMS];
    size_t sum_count;
    host_buffer outbox, inbox; // for all but records and halos
    step_clock told;           // on its way to the device

    division_figures figures;
    uint64_t sent, steps; // bytes
} division;

static inline share *share_of(const population *pop) {
    return &pop->world->division->shares[pop->kind];
}

// ---- regions.c

region region_of(const division *d, unsigned rank);
// New cuts, which give every rank about as many particles.
void cut_space(world *w);

// ---- routing.c

typedef enum routing_pass {
    FLAG_OUTSIDE,
    FLAG_LIVING,
    PACK_EMIGRANTS,
    FLAG_FILLERS,
    CLOSE_GAPS,
    SAMPLE_PLACES,
    FLAG_SEEN,
    FIND_STARTS,
    PACK_GHOSTS,
    FIND_PLACES,
    BURY_GHOSTS,
    PACK_HALO,
    UNPACK_HALO,
} routing_pass;

void routing_configure(population *pop);
void routing_destroy(population *pop);
void routing_run(population *pop, routing_pass which, size_t items);
// As compute_fit, with some to spare.
void routing_fit(population *pop, cl_mem *buffer, size_t bytes);
// Once the device has done with it.
void routing_release(const world *w, host_buffer *box);
// Makes a box hold so much, without its content. Returns whether the device and the host are both
// well.
bool routing_resize(const world *w, host_buffer *box, size_t bytes);
// Queues a pass that sets so many `flags`, and the list of those that are set, in `picks`.
void routing_pick(population *pop, routing_pass flagging, size_t items, size_t flags, size_t tally);
// Queues a list, in the grid's `order`, of the records that are not in `bounds`.
void routing_list_outside(population *pop, region bounds, bool ends_step);
// Enough for a count that was so high in the last step, most likely.
u32 routing_guess(u64 last);
// Queues their way to the host. After the next wait it has them, or 0 after a failure.
void routing_fetch_tallies(population *pop);
u32 routing_tally(const population *pop, size_t which);
// Sends the share's outbox as its `out` says, and fills its inbox as `in` does. Returns the rows.
size_t routing_send(population *pop, size_t row_bytes);
// Sends the outbox's records, and appends those that come, which `in` then counts.
u32 routing_deliver(population *pop);

// Each wait leaves the device idle. So a `begin` only queues work, for counts that it guesses. Its
// `end` follows a wait, and waits again only where a guess was too low. Reads are queued last: a
// GPU turns to another process at each.

// ---- ghosts.c

void ghosts_begin(population *pop);
// Appends them to the records, and counts them in the host's clock.
void ghosts_end(population *pop);

// ---- migration.c

// Drops the records that are outside the region, and with `sends`, hands the living ones over.
void migrate(population *pop, bool sends);
// The same at the end of a step. The host's clock must count the records before `migration_end`.
void migration_begin(population *pop);
void migration_end(population *pop);

// ---- shared_sums.c

void sums_begin_step(world *w);
void sums_agree_in_step(world *w, bool all);

#endif
