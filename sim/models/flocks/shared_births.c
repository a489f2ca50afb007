#include "models/flocks/shared_births.h"

#include <stdlib.h>

// The events that have births, with their parents' ids. Returns how many they are.
static size_t list_requests(const population *agents, const u64 *sums, const u32 *parents,
                            size_t events, id_request *requests) {
    const layout *l = &agents->layout;
    size_t count = 0;
    for (size_t k = 0; k < events; k++) {
        const u64 births = sums[k] - (k ? sums[k - 1] : 0);
        const u32 *id = parents + k * l->words + l->id_word;
        if (births > 0) {
            requests[count++] = (id_request){id[0] | (l->long_ids ? (u64)id[1] << 32 : 0), births};
        }
    }
    return count;
}

// Returns the births of all ranks.
static u64 number_events(life *l, population *agents, size_t events, u64 id_end) {
    compute *c = agents->world->compute;
    u64 *sums = calloc(2 * events + 1, sizeof *sums), all = 0;
    u32 *parents = calloc(events * agents->layout.words + 1, sizeof *parents);
    id_request *requests = calloc(events + 1, sizeof *requests);
    const bool has_room = sums && parents && requests;
    compute_check_memory(c, has_room, "numbering births");
    compute_read(c, l->running_sums, 0, sums, events * sizeof *sums);
    compute_read(c, l->parents, 0, parents, events * agents->layout.words * sizeof *parents);
    if (has_room && compute_ok(c)) {
        const size_t count = list_requests(agents, sums, parents, events, requests);
        all = world_number_in_order(agents->world, requests, count, id_end);
        for (size_t k = 0, request = 0; k < events; k++) {
            sums[events + k] = sums[k] > (k ? sums[k - 1] : 0) ? requests[request++].count : 0;
        }
        compute_write(c, l->running_sums, 2 * sizeof *sums * l->limits.events, sums + events,
                      events * sizeof *sums);
    }
    free(sums);
    free(parents);
    free(requests);
    return all;
}

void births_agree(life *l, population *agents) {
    engine *e = agents->world->engine;
    life_ledger ledger = {0};
    compute_read(&e->compute, l->ledger, 0, &ledger, sizeof ledger);
    clock_fetch(e);
    if (e->now.fault == FAULT_NO_ROOM) {
        compute_fail(&e->compute, CL_OUT_OF_RESOURCES,
                     "the births of a step are too many for a rank");
    }
    population_enlarge(agents, population_counts(agents)->active);
    e->now.next_id -= ledger.births;
    const u64 births = number_events(l, agents, ledger.births ? ledger.events : 0, e->now.next_id);
    e->now.next_id += births;
    population_counts(agents)->born = 0;
    population_add_births(agents, births);
    clock_send(e);
}
