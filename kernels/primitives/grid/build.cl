// The passes before and after the sort, which bring points into the grid's order.
#include "kernels/primitives/grid/prefilter.cl"
#include "kernels/primitives/grid/records.cl"

#define CROWDED_CELL 512

// Where only the device knows the count, unused slots sort past the last cell.
PASS(hash_to_cells) {
    uint key = shape->mask + 1;
    if (!has_spare_slots || i < counters[count_index]) {
        const record r = load_record(points, point_capacity, members ? members[i] : i);
        key = slot_at(shape, position_in(&r));
    }
    keys[first_key + i] = key;
}

PASS(reorder) {
    if (i >= counters[count_index]) {
        return;
    }
    const record r = load_record(points, point_capacity, order[i]);
    store_record(sorted, capacity, i, r);
    if (PREFILTER) {
        sorted[RECORD_WORDS * capacity + i] = quantised(shape, position_in(&r));
    }
    if (i % CROWDED_CELL == 0) { // a crowded cell is sure to hold such a point
        const uint in_cell = cell_start[sorted_keys[i] + 1] - cell_start[sorted_keys[i]];
        if (in_cell >= CROWDED_CELL) {
            atomic_max(&counters[count_index + 1], in_cell);
        }
    }
}
