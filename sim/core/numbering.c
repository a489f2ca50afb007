// Numbers what particles on all ranks ask for, in the order of their ids. Each rank adds up a range
// of ids, so none sees all the requests.
#include "core/division_state.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b) {
    const u64 x = (*(const id_request *const *)a)->id, y = (*(const id_request *const *)b)->id;
    return (x > y) - (x < y);
}

// Makes each count the sum of those before it, on this rank and on earlier ones. Returns that of
// all.
static u64 add_up(const shoal_ranks *ranks, id_request **sorted, size_t count, u64 *totals) {
    qsort(sorted, count, sizeof *sorted, compare_ids); // NOLINT(bugprone-sizeof-expression)
    u64 own = 0, before = 0, all = 0;
    for (size_t i = 0; i < count; i++) {
        own += sorted[i]->count;
    }
    ranks->gather(&own, sizeof own, totals);
    for (unsigned k = 0; k < ranks->count; k++) {
        before += k < ranks->rank ? totals[k] : 0;
        all += totals[k];
    }
    for (size_t i = 0; i < count; i++) {
        const u64 wanted = sorted[i]->count;
        sorted[i]->count = before;
        before += wanted;
    }
    return all;
}

uint64_t world_number_in_order(const world *w, id_request *requests, size_t count,
                               uint64_t id_end) {
    division *d = w->division;
    const size_t ranks = d->ranks->count;
    u64 *out = calloc(3 * ranks, sizeof *out), all = 0;
    if (!compute_check_memory(w->compute, out, "numbering") || !out) {
        free(out);
        return 0;
    }
    u64 *in = out + ranks;
    for (size_t i = 0; i < count; i++) {
        out[requests[i].id / (id_end / ranks + 1)]++;
    }
    d->ranks->transpose(out, in);
    size_t come = 0;
    for (size_t k = 0; k < ranks; k++) {
        come += in[k];
    }
    if (routing_resize(w, &d->inbox, come * sizeof *requests) &&
        routing_resize(w, &d->outbox, come * sizeof(id_request *))) {
        id_request *theirs = (id_request *)d->inbox.data, **sorted = (id_request **)d->outbox.data;
        d->ranks->exchange(requests, out, theirs, in, sizeof *requests);
        for (size_t i = 0; i < come; i++) {
            sorted[i] = &theirs[i];
        }
        all = add_up(d->ranks, sorted, come, in + ranks);
        d->ranks->exchange(theirs, in, requests, out, sizeof *requests);
    }
    free(out);
    return all;
}
