// The processes that share one run. shoal-mpi supplies the calls; all else has NULL for them.
//
// Every rank makes the same calls in the same order. They return only on success. A rank that
// fails by itself leaves out all further calls but `agree`.
#ifndef SIM_PLATFORM_RANKS_H
#define SIM_PLATFORM_RANKS_H

#include "compute/text.h"

#include <shoal/status.h>
#include <stdint.h>

#define NULL_DEVICE "/dev/null" // for what only the first rank need write

typedef enum ranks_op { RANKS_SUM, RANKS_MIN, RANKS_MAX } ranks_op;

typedef struct shoal_ranks {
    unsigned rank, count; // there are at least two
    void (*reduce)(int64_t *values, size_t count, ranks_op op);
    // `all` gets `size` bytes of each rank.
    void (*gather)(const void *own, size_t size, void *all);
    // Each array has a number for each rank: those for them, and those from them.
    void (*transpose)(const uint64_t *out, uint64_t *in);
    // The items for each rank follow one another, as do those from each.
    void (*exchange)(const void *out, const uint64_t *out_counts, void *in,
                     const uint64_t *in_counts, size_t item_size);
    // Gives every rank the status and the message of the first that failed. Where the others do not
    // soon come here too, it ends them all with that message. `error` may be NULL.
    shoal_status (*agree)(shoal_status own, shoal_error *error);
} shoal_ranks;

// All of these take NULL for a single process.

static inline unsigned ranks_count(const shoal_ranks *r) {
    return r ? r->count : 1;
}

// The first rank writes the files that all share.
static inline bool ranks_leads(const shoal_ranks *r) {
    return !r || r->rank == 0;
}

int64_t ranks_reduce_one(const shoal_ranks *r, int64_t value, ranks_op op);

static inline bool ranks_any(const shoal_ranks *r, bool holds) {
    return ranks_reduce_one(r, holds, RANKS_MAX);
}

// Makes each word its sum over the ranks. Where all others have 0, that keeps a float too.
void ranks_add_words(const shoal_ranks *r, uint32_t *words, size_t count);
shoal_status ranks_agree(const shoal_ranks *r, shoal_status own, shoal_error *error);
// Makes `all` the bytes of every rank on the first, and empty on the others. False without memory.
bool ranks_collect(const shoal_ranks *r, const void *bytes, size_t size, text *all);
// Gives the others the first rank's text. False without memory.
bool ranks_broadcast(const shoal_ranks *r, text *bytes);

#endif
