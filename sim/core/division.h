// One run over several ranks, as its parts and its step see it. In a single process all of these do
// nothing, or give the plain answer.
//
// Space is cut into a region for each rank. Between steps a population holds the particles of its
// region, and the clock counts those. A step adds *ghosts*, copies of others' particles that lie
// within reach. Passes leave ghosts alone, and what a pass writes is sent to them before the next
// one searches. All that is not a particle, such as the solids, every rank computes alike.
#ifndef SIM_CORE_DIVISION_H
#define SIM_CORE_DIVISION_H

#include "core/population.h"
#include "kernels/core/region.h"
#include "platform/ranks.h"

// ---- For parts

// NULL in a single process, and after a failure of the device: a rank then makes no further call.
const shoal_ranks *world_ranks(const world *w);

// This rank's; and the same, ending at periodic sides.
region world_region(const world *w);
region world_region_within_periods(const world *w);

// Between steps: over all ranks, and on one of several.
uint64_t population_total(const population *pop);
uint64_t population_count_on(const population *pop, unsigned rank);
// How many the ranks' devices hold together; and how many of `room` the others leave to this one.
double population_total_room(const population *pop);
u32 population_room_left(const population *pop, double room);

// How an array that neighbours read lies in a scratch field, if not simply item after item: in
// planes, as records do.
typedef struct halo_field {
    const char *name, *scratch; // as passes know it, and where it is kept
    unsigned words;
    uint64_t planes; // a bit for the first word of each
} halo_field;
// During `configure`.
void population_add_halo(population *pop, halo_field added);
// Sends the ghosts these fields now. It is for passes that do not say that they write them.
void population_renew_ghosts(population *pop, const char *names);
// Marks the ghosts' records in `state`, before a pass moves records about there. A record whose
// position is NaN is dropped at the end of the step.
void population_bury_ghosts(population *pop);
// Counts births of all ranks together, in place of the clock's `born`, which every rank must have
// alike.
void population_add_births(population *pop, uint64_t births);
// Ends the passes outside a step that population_regroup_all has begun.
void population_settle(population *pop, bool has_moved);

// A buffer that all ranks have alike, until particles add to its 32-bit words. A word that only one
// rank changes may hold anything.
typedef struct shared_sums {
    cl_mem *buffer;
    size_t bytes;
    unsigned carries;  // unless 0, so many signed low words are followed by as many high ones
    bool cleared;      // each step begins with zeros
    bool read_at_once; // by the next pass that searches, and not only after STAGE_MOVE
    text agreed;       // its bytes when all last had the same; empty for zeros
} shared_sums;
// During `configure`, for sums that the passes of a step add to.
void world_share_sums(world *w, shared_sums sums);
// Whether it is known that no rank has added to this word of them.
bool world_sum_is_zero(world *w, const cl_mem *buffer, size_t word);
// For other sums: before the passes that add, unless they begin with zeros; and after them.
void sums_remember(const world *w, shared_sums *sums);
void sums_agree(const world *w, shared_sums *sums);
// Makes each word its sum over the ranks, with little memory on the host however many they are.
void words_agree(const world *w, cl_mem buffer, size_t count);
// Makes a buffer's first word the highest that any rank has.
void maximum_agree(const world *w, cl_mem buffer);
// Makes each of a buffer's floats the sum, or the highest, over the ranks.
void floats_agree(const world *w, cl_mem buffer, size_t count, ranks_op op);

typedef struct id_request {
    uint64_t id, count;
} id_request;
// On several ranks alone. The requests are in the order of their ids, which are below `id_end`.
// Makes each count the sum of those with lower ids on any rank, and returns the sum of all.
uint64_t world_number_in_order(const world *w, id_request *requests, size_t count, uint64_t id_end);

// ---- For the world and its populations

// Refuses what cannot work, after each `foresee`.
shoal_status division_check(const world *w, shoal_error *error);
// The particles that a rank plans for, where the run has so many.
uint64_t world_share_of(const world *w, uint64_t count);
// What its grid is planned for: on a rank, a box with the size of its region and its ghosts.
grid_box population_box(const population *pop);
// Whether this rank keeps a first particle, until the regions are known.
bool division_seeds(const world *w, uint64_t id);
shoal_status division_create(world *w, shoal_error *error);
// Before the parts configure themselves.
void division_configure(world *w);
void division_destroy(world *w);
// Cuts the space, unless it has been, and brings each particle to its rank.
void division_start(world *w);
// Between steps, once each rank has removed so many of its own particles. Returns their sum.
uint64_t division_note_removals(world *w, uint64_t own);
// After the clock, which then has this rank's counts.
void division_archive(world *w, archive *a);
// Whether it has regions already, as from a checkpoint of as many ranks.
bool division_is_cut(const world *w);
// Where this rank's records begin among those of all.
uint64_t population_first_record(const population *pop);

// Fetches ghosts outside a step, before the grid is built.
void population_haunt(population *pop);
// After any build.
void population_link_ghosts(population *pop);
// Before a pass that searches, and after any.
void population_update_halos(population *pop);
void population_note_writes(population *pop, const pass *which);

// ---- For the step

// After STAGE_EMIT, in which every rank has made all the births.
void division_begin_step(world *w);
// After STAGE_MOVE.
void division_end_moves(world *w);
// Before the clock ends the step.
void division_end_step(world *w);

typedef struct division_figures {
    double imbalance;      // the most that the fullest rank has had after a step, over the mean
    double halo_bytes;     // that the busiest rank has sent in a step, on average
    uint64_t device_bytes; // of the rank with the highest peak
} division_figures;
division_figures division_figures_of(const world *w);

#endif
