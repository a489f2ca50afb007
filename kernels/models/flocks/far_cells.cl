// Places in the far field's pyramid, and what an agent reads from it.
#include "kernels/models/flocks/far_field.h"
#include "kernels/models/flocks/mover.cl"

#define FAR_SIDE (1 << FAR_LEVELS(DIMENSIONS))
#define FINE_CELLS (1 << DIMENSIONS * FAR_LEVELS(DIMENSIONS))
#define PYRAMID_CELLS far_cells_before(FAR_LEVELS(DIMENSIONS), DIMENSIONS)
#define FAR_AXES ((int3)(1, 1, DIMENSIONS == 3))
#define FAR_WRAPS ((int3)(-PERIODIC_X, -PERIODIC_Y, -PERIODIC_Z))

// Of a cell of the finest level.
INLINE float3 far_cell_size(const far_frame *frame, uint zoom) {
    return frame->size * (1 + frame->growth * (float)((1u << (zoom & 31)) - 1)) * (1.0f / FAR_SIDE);
}

// In cells from the frame's corner, and never outside it.
INLINE float3 far_place(float3 from_center, float3 cell_size) {
    const float3 place = from_center / cell_size + FAR_SIDE / 2;
    return place > 0 ? (place < FAR_SIDE - 0.001f ? place : FAR_SIDE - 0.001f) : 0;
}

INLINE uint far_index(int3 cell, int side) {
    return cell.x + side * (cell.y + (DIMENSIONS == 3 ? side * cell.z : 0));
}

INLINE int3 far_cell_at(uint index, uint side) {
    return (int3)(index % side, index / side % side, index / (side * side));
}

// Interpolates between the cells that have agents. A solid beyond the waypoint is not in the way.
INLINE float3 avoid_from_afar(const society *all, particle self, float to_waypoint) {
    const float3 cell_size = far_cell_size(&all->frame, FAR_ZOOMS ? all->zoom[ADVISED_ZOOM] : 0);
    const float3 place = far_place(self.position - all->frame.center, cell_size) + 0.5f;
    const int3 after = convert_int3(place);
    const float3 share = place - convert_float3(after);
    global const far_advice *advice = all->advice + flock_index(self) * FINE_CELLS;

    float4 swerve = 0, detour = 0;
#pragma unroll
    for (int k = 0; k < 1 << DIMENSIONS; k++) {
        const int3 cell = after - 1 + corner_at(k);
        const int3 inside = cell < 0 ? 0 : cell < FAR_SIDE ? cell : FAR_SIDE - 1;
        const uint index = far_index(FAR_WRAPS ? cell & (FAR_SIDE - 1) : inside, FAR_SIDE);
        const float3 shares = corner_at(k) != 0 ? share : 1 - share;
        const float weight = shares.x * shares.y * (DIMENSIONS == 3 ? shares.z : 1);
        swerve += weight * advice[index].swerve;
        detour += FAR_SOLIDS ? weight * advice[index].detour : 0;
    }
    if (swerve.w <= 0) {
        return 0;
    }
    const float in_the_way = saturated(4 * to_waypoint * swerve.w / (detour.w + 1e-30f) - 3);
    return across(swerve.xyz + in_the_way * detour.xyz, unit_or(self.velocity, 0)) / swerve.w;
}
