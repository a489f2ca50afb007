// The colour field of Mueller, Charypar and Gross (2003): the sum of the particles' kernels, each
// over its own number density. It is 1 in the water, in a sheet and at a lone drop alike.
#include "kernels/observers/volumes/voxels.cl"

#define COLOUR_ONE 0x1p24f // the sums are integers, so that their order does not matter

// The kernel's sum at a lone particle is 0.42 in 3-D, and a little less between nodes. A coarser
// grid has a wider kernel, to whose size a drop would swell without this floor.
#define LEAST_DENSITY 0.35f

INLINE float3 cells_to(const voxels *box, float3 position) {
    const float3 cells = (position - box->first.xyz) / box->cell.xyz;
    return (float3)(cells.xy, DIMENSIONS == 3 ? cells.z : 0);
}

INLINE bool is_among_nodes(const voxels *box, float3 cells) {
    return all(cells >= 0) && all(cells <= convert_float3(box->nodes.xyz - 1));
}

INLINE uint index_of(const voxels *box, int x, int y, int z) {
    return x + box->nodes.x * (y + box->nodes.y * (uint)z);
}

INLINE void lower_to(volatile global int *least, int value) {
    if (value < *least) {
        atomic_min(least, value);
    }
}

// The lowest node along each axis, and the negative of the highest, of the particles among them.
// The last word counts the others.
PASS(bound_fluid) {
    const float3 cells = cells_to(box, load_particle(state, capacity, i).position);
    if (!is_among_nodes(box, cells)) {
        atomic_inc(&bounds[6]);
        return;
    }
    const int node[3] = {cells.x, cells.y, cells.z};
    for (int axis = 0; axis < 3; axis++) {
        lower_to(&bounds[axis], node[axis]);
        lower_to(&bounds[3 + axis], -node[axis] - 1);
    }
}

PASS(splat) {
    const float3 cells = cells_to(box, load_particle(state, capacity, i).position);
    if (!is_among_nodes(box, cells) || !IS_LIQUID(load_particle(state, capacity, i))) {
        return;
    }
    const float cell = box->cell.x, reach = box->radius / cell;
    const float weight = COLOUR_ONE * (weighted ? weights[i] : 1);
    const int3 low = max(convert_int3_rtp(cells - reach), 0);
    const int3 high = min(convert_int3_rtn(cells + reach), box->nodes.xyz - 1);
    for (int z = low.z; z <= high.z; z++) {
        for (int y = low.y; y <= high.y; y++) {
            for (int x = low.x; x <= high.x; x++) {
                const float3 offset = (float3)(x, y, z) - cells;
                const float square =
                    offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
                if (square < reach * reach) {
                    atomic_add((global uint *)&colours[index_of(box, x, y, z)],
                               (uint)(weight * share_at(box, square * cell * cell)));
                }
            }
        }
    }
}

// From the plain sums. Walls count as water.
PASS(weigh_particles) {
    const float3 position = load_particle(state, capacity, i).position;
    const float3 cells = cells_to(box, position);
    if (!is_among_nodes(box, cells)) {
        return;
    }
    float sum = 0;
    for (int k = 0; k < 1 << DIMENSIONS; k++) {
        const int3 node = convert_int3(cells) + corner_at(k);
        const int3 at = min(node, box->nodes.xyz - 1);
        const float3 nearness = 1 - fabs(convert_float3(node) - cells);
        sum += nearness.x * nearness.y * nearness.z *
               as_uint(colours[index_of(box, at.x, at.y, at.z)]);
    }
    weights[i] = 1 / max(sum / COLOUR_ONE / room_at(w, box, position).openness, LEAST_DENSITY);
}

// Makes floats of the sums. The field goes on into solids, where it is stored negated.
PASS(finish_colours) {
    const uint sum = as_uint(colours[i]);
    if (sum) {
        const room r = room_at(w, box, place_of(box, node_of(box, i)));
        colours[i] = (r.clearance > 0 ? sum : -(float)sum) / COLOUR_ONE / r.openness;
    }
}
