// The way to a goal, from the nodes that sim/models/flocks/ways.c has worked out.
#include "kernels/geometry/distance.cl"
#include "kernels/models/flocks/way_map.h"

INLINE int node_along(int node, int nodes, bool periodic) {
    return periodic ? (node + nodes) % nodes : clamp(node, 0, nodes - 1);
}

// The direction and the distance, which is infinite where there is no way. The nodes are taken a
// cell clear of the nearest wall, so that none lies beyond it, and each is carried to the position.
INLINE float4 way_at(const way_map *map, global const float4 *ways, uint goal, float3 position,
                     face wall) {
    const float3 cell = map->cell.xyz, first = map->first_node.xyz;
    const int3 nodes = map->nodes.xyz, periodic = (int3)(PERIODIC_X, PERIODIC_Y, PERIODIC_Z);
    const float3 clear = position + max(length(cell) - wall.distance, 0.0f) * wall.normal;
    const float3 place = clamp(cell > 0 ? (clear - first) / cell : 0, -convert_float3(periodic),
                               convert_float3(nodes - 1 + periodic));
    const int3 low = convert_int3(floor(place));
    ways += (size_t)goal * nodes.x * nodes.y * nodes.z;

    float4 sum = 0;
    float weights = 0;
    for (int k = 0; k < 1 << DIMENSIONS; k++) {
        const int3 node = low + corner_at(k);
        const float3 shares = 1 - fabs(place - convert_float3(node));
        float4 way = ways[node_along(node.x, nodes.x, PERIODIC_X) +
                          nodes.x * (node_along(node.y, nodes.y, PERIODIC_Y) +
                                     nodes.y * node_along(node.z, nodes.z, PERIODIC_Z))];
        if (way.w < INFINITY) {
            way.w -= dot(way.xyz, position - first - convert_float3(node) * cell);
            sum += shares.x * shares.y * shares.z * way;
            weights += shares.x * shares.y * shares.z;
        }
    }
    return weights > 0 ? (float4)(unit_or(sum.xyz, 0), max(sum.w / weights, 0.0f))
                       : (float4)(0, 0, 0, INFINITY);
}
