// Looking at a population between steps, and moving it to and from the host.
#include "kernels/core/quantity.cl"
#include "kernels/core/random.h"
#include "kernels/core/world.cl"

// These two pass records, one after the other whatever the layout, through `sorted`.
PASS(import_records) {
    store_record(state, capacity, first + i, BY_VALUE(((global const record *)sorted)[i]));
}

PASS(export_records) {
    ((global record *)sorted)[i] = load_record(state, capacity, first + i);
}

// For ids that run from `first` on without a gap.
PASS(order_by_id) {
    const uint rank = load_particle(state, capacity, i).id - first;
    if (rank < count) {
        order[rank] = i;
    }
}

PASS(pack_fields) {
    const record r = load_record(state, capacity, rows ? rows[i] : i);
    for (uint k = 0; k < plan->words; k++) {
        const quantity column = {plan->columns[k].kind, plan->columns[k].word,
                                 plan->columns[k].mask};
        values[(size_t)i * plan->words + k] = quantity_bits(&r, column, shape);
    }
}

// Each work-item sums the hashes of its particles. A record holds its id, so the sum over all of
// them covers the state as it stands in id order.
PASS(hash_records) {
    ulong sum = 0;
    for (ulong j = i; j < count; j += parts) {
        const record r = load_record(state, capacity, j);
        ulong hash = 0;
        for (int k = 0; k < RECORD_WORDS; k++) {
            hash = mix_bits(hash + r.words[k] + 1);
        }
        sum += hash;
    }
    sums[i] = sum;
}

PASS(count_pairs) {
    ulong sum = 0;
    for (ulong j = i; j < active_count(w); j += parts) {
        if (is_ghost(w, j)) {
            continue;
        }
        lane near = 0;
        FOR_EACH_NEIGHBOUR (other, &w->grid, sorted_particle(w, j).position, radius) {
            add(&near, other.near, 1);
        }
        sum += (uint)lane_sum(near) - 1;
    }
    sums[i] = sum;
}
