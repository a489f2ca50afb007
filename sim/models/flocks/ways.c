// The way to a goal round the solids, as they are at the start: |grad T| = 1 / speed, by the fast
// marching method of second order (Sethian 1999). The speed is 1, so that T is a distance, but
// within the goal's clearance of a wall it falls with the distance from that (Garrido et al. 2006).
#include "geometry/solids.h"
#include "models/flocks/goals.h"
#include "ordering.h"
#include "vector.h"

#include <stdio.h>
#include <stdlib.h>

#define NO_NODE SIZE_MAX

typedef struct way_node {
    float time;
    float speed; // 0 where it is in a solid, or so near one that its neighbour may be beyond
    bool is_final;
} way_node;

typedef struct trial {
    float time;
    uint32_t node;
} trial;

typedef struct march {
    const world *world;
    way_map map;
    size_t count;
    way_node *nodes;
    text heap; // of trials, the earliest first. A node may be there more than once
} march;

way_map way_map_of(const world *w) {
    const grid_box box = world_box(w);
    way_map map = {.nodes = {{1, 1, 1}}};
    for (int axis = 0; axis < box.dimensions && axis < 3; axis++) {
        map.nodes.s[axis] = (int)ceil(box.size[axis] / goals_cell(w->scene));
        map.cell.s[axis] = (float)(box.size[axis] / map.nodes.s[axis]);
        map.first_node.s[axis] = (float)(box.corner[axis] + map.cell.s[axis] / 2);
    }
    return map;
}

// ---- The lattice

static size_t stride_of(const march *m, int axis) {
    return axis == 0 ? 1 : (size_t)m->map.nodes.s[0] * (axis == 1 ? 1 : (size_t)m->map.nodes.s[1]);
}

static int coordinate_of(const march *m, size_t node, int axis) {
    return (int)(node / stride_of(m, axis) % (size_t)m->map.nodes.s[axis]);
}

// `side` is -1 or 1.
static size_t next_to(const march *m, size_t node, int axis, int side) {
    const int nodes = m->map.nodes.s[axis], from = coordinate_of(m, node, axis),
              to = (from + side + nodes) % nodes;
    const bool exists =
        to == from + side || m->world->scene->domain.boundary[axis][0] == SCENE_PERIODIC;
    return exists ? node + (size_t)to * stride_of(m, axis) - (size_t)from * stride_of(m, axis)
                  : NO_NODE;
}

static double final_time(const march *m, size_t node) {
    return node != NO_NODE && m->nodes[node].is_final ? m->nodes[node].time : INFINITY;
}

// ---- The heap

static void push_trial(march *m, trial added) {
    size_t at = m->heap.length / sizeof added;
    text_append(&m->heap, &added, sizeof added);
    for (trial *all = (trial *)m->heap.data;
         !m->heap.failed && at > 0 && all[(at - 1) / 2].time > added.time; at = (at - 1) / 2) {
        all[at] = all[(at - 1) / 2];
        all[(at - 1) / 2] = added;
    }
}

static size_t take_earliest(march *m) {
    m->heap.length -= sizeof(trial);
    const size_t count = m->heap.length / sizeof(trial);
    trial *all = (trial *)m->heap.data;
    const trial earliest = all[0], last = all[count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && all[child + 1].time < all[child].time;
        if (all[child].time >= last.time) {
            break;
        }
        all[at] = all[child];
    }
    all[at] = last;
    return earliest.node;
}

// ---- Marching

// Along one axis the derivative is (T - time) / step.
typedef struct upwind {
    double time, step;
} upwind;

static upwind upwind_of(const march *m, size_t node, int axis) {
    const int side =
        final_time(m, next_to(m, node, axis, -1)) < final_time(m, next_to(m, node, axis, 1)) ? -1
                                                                                             : 1;
    const size_t near = next_to(m, node, axis, side);
    const double first = final_time(m, near), cell = m->map.cell.s[axis];
    const double second = isinf(first) ? INFINITY : final_time(m, next_to(m, near, axis, side));
    return second < first ? (upwind){(4 * first - second) / 3, 2 * cell / 3}
                          : (upwind){first, cell};
}

static int compare_upwinds(const void *a, const void *b) {
    return compare_numbers(((const upwind *)a)->time, ((const upwind *)b)->time);
}

// The larger root of the sum of squared derivatives, over the axes that lie upwind of it.
static double arrival_at(const march *m, size_t node) {
    const size_t dimensions = (size_t)m->world->scene->dimensions;
    upwind axes[3];
    for (size_t axis = 0; axis < dimensions; axis++) {
        axes[axis] = upwind_of(m, node, (int)axis);
    }
    qsort(axes, dimensions, sizeof *axes, compare_upwinds);
    double a = 0, b = 0, c = -pow(m->nodes[node].speed, -2), time = INFINITY;
    for (const upwind *u = axes; u < axes + dimensions && u->time < time; u++) {
        const double weight = 1 / (u->step * u->step), later = u->time - axes->time;
        a += weight, b += weight * later, c += weight * later * later;
        time = axes->time + (b + sqrt(fmax(b * b - a * c, 0))) / a;
    }
    return time;
}

static void offer_neighbours(march *m, size_t node) {
    for (int k = 0; k < 2 * m->world->scene->dimensions; k++) {
        const size_t next = next_to(m, node, k / 2, k % 2 ? 1 : -1);
        if (next != NO_NODE && !m->nodes[next].is_final && m->nodes[next].speed > 0) {
            const float time = (float)arrival_at(m, next);
            if (time < m->nodes[next].time) {
                m->nodes[next].time = time;
                push_trial(m, (trial){time, (uint32_t)next});
            }
        }
    }
}

// The nodes in the goal and around it, with no solid between, start with their distance from it.
// Returns whether there are any.
static bool survey(march *m, const scene_goal *goal) {
    const shapes *rough = &solids_of(m->world)->shapes;
    shapes exact = *rough;
    exact.coarse_count = 0;
    const double cell = fmaxf(fmaxf(m->map.cell.s[0], m->map.cell.s[1]), m->map.cell.s[2]);
    const double near = fmax(2 * cell, goal->clearance);
    bool found = false;
    for (size_t node = 0; node < m->count; node++) {
        double at[3];
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = m->world->origin[axis] + m->map.first_node.s[axis] +
                       coordinate_of(m, node, axis) * (double)m->map.cell.s[axis];
        }
        const double estimate = solids_clearance(rough, at);
        const shapes *all = fabs(estimate) < near ? &exact : rough;
        const double room = all == rough ? estimate : solids_clearance(all, at);
        const double distance = shape_distance(rough, &goal->shape, at);
        const bool is_open = room > 0.501 * cell,
                   starts = is_open && distance < fmin(2 * cell, room);
        const double speed =
            goal->clearance > 0 ? fmin(boundary_clearance(all, at) / goal->clearance, 1) : 1;
        m->nodes[node] =
            (way_node){starts ? (float)distance : INFINITY, is_open ? (float)speed : 0, starts};
        found |= starts;
    }
    return found;
}

static void spread(march *m) {
    for (size_t node = 0; node < m->count; node++) {
        if (m->nodes[node].is_final) {
            offer_neighbours(m, node);
        }
    }
    while (m->heap.length > 0 && !m->heap.failed) {
        const size_t node = take_earliest(m);
        if (!m->nodes[node].is_final) {
            m->nodes[node].is_final = true;
            offer_neighbours(m, node);
        }
    }
}

// Downhill, by central differences. On a ridge, where two ways part, it takes the shorter.
static float4 way_from(const march *m, size_t node) {
    const double here = final_time(m, node);
    double downhill[3] = {0};
    for (int axis = 0; axis < m->world->scene->dimensions && axis < 3 && isfinite(here); axis++) {
        const double low = final_time(m, next_to(m, node, axis, -1)),
                     high = final_time(m, next_to(m, node, axis, 1));
        const bool is_smooth = isfinite(low + high) && (low >= here || high >= here);
        const double one_sided = copysign(fmax(here - fmin(low, high), 0), low < high ? -1 : 1);
        downhill[axis] = (is_smooth ? (low - high) / 2 : one_sided) / m->map.cell.s[axis];
    }
    normalize3(downhill);
    float4 way = device_vector(downhill);
    way.s[3] = (float)here;
    return way;
}

shoal_status ways_append(const world *w, const scene_goal *goal, text *ways, shoal_error *error) {
    march m = {w, .map = way_map_of(w)};
    m.count = stride_of(&m, 2) * (size_t)m.map.nodes.s[2];
    m.nodes = calloc(m.count, sizeof *m.nodes);
    TRY(m.nodes ? SHOAL_OK : FAIL_NO_MEMORY(error));
    const bool can_be_reached = survey(&m, goal);
    spread(&m);
    for (size_t node = 0; node < m.count; node++) {
        const float4 way = way_from(&m, node);
        text_append(ways, &way, sizeof way);
    }
    const bool failed = m.heap.failed || ways->failed;
    free(m.nodes);
    text_free(&m.heap);
    if (!can_be_reached) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s: no way leads there: it all lies within solids or beyond the domain",
                    scene_place(w->scene, "goals.%td", goal - goals_in(w->scene)->items).text);
    }
    return failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}
