// The bodies of water that may go on in another rank's region; see
// sim/observers/probes/shared_bodies.c.
#include "kernels/core/region.cl"
#include "kernels/observers/probes/run_up.cl"

// A cell's neighbours end 1.5 cells from its centre, and the rest is for rounding.
#define RIM_CELLS 1.75f

// `own` ends at periodic sides. The list is kept in the grid's records, which are idle by now.
PASS(list_rim_cells) {
    if (i >= WET_SLOTS_EACH * wet_count(clock, settings) || !wet_cells[i].key) {
        return;
    }
    const uint number = wet_cells[i].key - 1, row = number / lattice->cells.x;
    const float3 cell =
        (float3)(number % lattice->cells.x, row % lattice->cells.y, row / lattice->cells.y);
    float3 low = lattice->corner.xyz + (cell + 0.5f - RIM_CELLS) / lattice->cells_per_metre.xyz;
    float3 high = lattice->corner.xyz + (cell + 0.5f + RIM_CELLS) / lattice->cells_per_metre.xyz;
    if (DIMENSIONS == 2) {
        low.z = high.z = 0;
    }
    if (!region_holds(*own, low) || !region_holds(*own, high)) {
        const uint root = root_of(wet_cells, i);
        ((global rim_cell *)sorted)[atomic_inc(rim_count)] =
            (rim_cell){wet_cells[i].key, root, wet_cells[root].count};
    }
}

PASS(take_whole_weights) {
    const rim_cell cell = ((global const rim_cell *)sorted)[i];
    wet_cells[cell.root].count = cell.weight;
    atomic_max(largest_body, cell.weight);
}
