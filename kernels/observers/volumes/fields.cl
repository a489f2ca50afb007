// The fluid's fields at the nodes of a grid, by Shepard's interpolation.
#include "kernels/core/quantity.cl"
#include "kernels/observers/volumes/voxels.cl"

// The share of each node's cell that is water.
PASS(sample_fraction) {
    const float3 place = place_of(box, node_of(box, i));
    float sum = 0;
    FOR_EACH_SINGLE_NEIGHBOUR (other, &w->grid, place, box->radius) {
        sum += IS_LIQUID(other.is) ? share_at(box, other.distance_squared) : 0;
    }
    fractions[i] = 0;
    if (sum > 0 && region_holds(*own, place)) {
        const room r = room_at(w, box, place);
        fractions[i] =
            min(sum / r.openness, 1.0f) * clamp(0.5f + r.clearance / box->cell.x, 0.0f, 1.0f);
    }
}

// A pressure is carried to the node as a probe's is, and that makes no suction in the air.
PASS(sample_field) {
    float3 sum = 0;
    float total = 0, carried = 0;
    if (fractions[i] > 0) {
        const float3 place = place_of(box, node_of(box, i));
        FOR_EACH_SINGLE_NEIGHBOUR (other, &w->grid, place, box->radius) {
            const record r = load_record(w->grid.sorted, w->grid.capacity, other.index);
            const float share = IS_LIQUID(other.is) ? share_at(box, other.distance_squared) : 0;
            sum +=
                share * as_float3((uint3)(quantity_bits(&r, field->components[0], &w->grid.shape),
                                          quantity_bits(&r, field->components[1], &w->grid.shape),
                                          quantity_bits(&r, field->components[2], &w->grid.shape)));
            carried -= share * dot(field->weight.xyz, other.offset);
            total += share;
        }
        sum.x = max(sum.x + carried, min(sum.x, 0.0f));
        sum /= total;
    }
    global float *out = values + (size_t)i * field->count;
    out[0] = sum.x;
    if (field->count == 3) {
        out[1] = sum.y, out[2] = sum.z;
    }
}
