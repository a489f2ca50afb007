#include "geometry/distance_fields.h"

#include "mesh/distance.h"

#include <stdlib.h>

static const double most_nodes = 0x1p21; // of all fields together, unless they are very many

// ---- The grids

// Of a fixed mesh, only what lies within fixed walls matters.
static mesh_box wanted_box(const shoal_scene *scene, const field_order *order) {
    mesh_box box = {vec3_of(order->shape->min), vec3_of(order->shape->max)};
    for (int axis = 0; axis < scene->dimensions && axis < 3 && order->stays; axis++) {
        if (scene->domain.boundary[axis][0] == SCENE_WALL) {
            box.min.at[axis] =
                fmin(fmax(box.min.at[axis], scene->domain.min[axis]), box.max.at[axis]);
        }
        if (scene->domain.boundary[axis][1] == SCENE_WALL) {
            box.max.at[axis] =
                fmax(fmin(box.max.at[axis], scene->domain.max[axis]), box.min.at[axis]);
        }
    }
    return box;
}

// Two to four cells to a spacing, times `coarsening`. Nodes keep off round coordinates, since one
// that lies on the surface has no direction to it.
static distance_grid grid_for(const shoal_scene *scene, const field_order *order,
                              double coarsening) {
    const mesh_box box = wanted_box(scene, order);
    const double size =
        fmax(mesh_box_diagonal(box), 1e-3 * mesh_box_diagonal(order->shape->mesh->bounds));
    const double spacing = scene->fluid.spacing;
    const double fine =
        scene->fluid.present ? fmin(fmax(size / 64, spacing / 4), spacing / 2) : size / 96;
    distance_grid grid = {.cell = fmax(fine, fmin(fine * coarsening, size / 24)),
                          .counts = {1, 1, 1}};
    const double margin =
        1.5 * grid.cell + (order->item->flags & SOLID_CONTAINER ? 0 : scene->fluid.reach);
    static const double stagger[3] = {0.437, 0.561, 0.473};
    for (int axis = 0; axis < scene->dimensions && axis < 3; axis++) {
        grid.origin[axis] =
            box.min.at[axis] - (ceil(margin / grid.cell - 1) + stagger[axis]) * grid.cell;
        grid.counts[axis] =
            (size_t)fmin((box.max.at[axis] + margin - grid.origin[axis]) / grid.cell + 2, 0x1p20);
    }
    return grid;
}

static size_t node_count(const distance_grid *grid) {
    return grid->counts[0] * grid->counts[1] * grid->counts[2];
}

static double all_nodes(const shoal_scene *scene, const field_order *orders, size_t count,
                        double coarsening) {
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        const distance_grid grid = grid_for(scene, &orders[i], coarsening);
        total += (double)node_count(&grid);
    }
    return total;
}

// ---- The nodes

typedef struct baked {
    distance_grid grid;
    float *distances;    // on the fluid's side they are positive
    float (*normals)[3]; // at first, the nearest points
} baked;

static vec3 node_place(const distance_grid *grid, size_t node) {
    const size_t row = node / grid->counts[0], layer = row / grid->counts[1];
    return vec3_make((double)(node % grid->counts[0]), (double)(row % grid->counts[1]),
                     (double)layer);
}

static vec3 normal_at(const baked *b, size_t node) {
    return vec3_make(b->normals[node][0], b->normals[node][1], b->normals[node][2]);
}

static void find_normals(baked *b, bool inward) {
    for (size_t node = 0; node < node_count(&b->grid); node++) {
        b->distances[node] *= inward ? -1 : 1;
        vec3 away = vec3_sub(node_place(&b->grid, node), normal_at(b, node));
        away.z = b->grid.counts[2] > 1 ? away.z : 0;
        const double length = vec3_length(away);
        for (int axis = 0; axis < 3; axis++) {
            b->normals[node][axis] =
                length > 0.01 ? (float)(away.at[axis] / copysign(length, b->distances[node])) : 0;
        }
    }
}

// By the nearest node's plane; in cells, as the place is.
static double distance_at(const baked *b, vec3 place) {
    size_t node = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const double nearest =
            fmin(fmax(round(place.at[axis]), 0), (double)b->grid.counts[axis] - 1);
        node = node * b->grid.counts[axis] + (size_t)nearest;
        place.at[axis] -= nearest;
    }
    return b->distances[node] / b->grid.cell + vec3_dot(normal_at(b, node), place);
}

// Where the surface falls away to the sides, the mean distance over the fluid's kernel exceeds the
// node's own. `spread` is the kernel's deviation along one axis; all is in cells. Hollows are left
// to the device, which finds their further faces.
static double bulge_at(const baked *b, size_t node, double spread) {
    const vec3 normal = normal_at(b, node);
    const double distance = b->distances[node] / b->grid.cell, height = fmax(distance, spread / 2);
    const vec3 place = vec3_add(node_place(&b->grid, node), vec3_scale(normal, height - distance));
    const bool flat = b->grid.counts[2] == 1;
    vec3 sideways = vec3_unit(
        vec3_cross(normal, fabs(normal.z) < 0.8 ? vec3_make(0, 0, 1) : vec3_make(1, 0, 0)));
    double sum = 0;
    for (int turn = 0; turn < (flat ? 1 : 2); turn++) { // Gauss and Hermite's rule of three points
        const vec3 step = vec3_scale(sideways, sqrt(3) * spread);
        sum += fmax(distance_at(b, vec3_add(place, step)) + distance_at(b, vec3_sub(place, step)) -
                        2 * height,
                    0) /
               6;
        sideways = vec3_cross(normal, sideways);
    }
    return sum;
}

// Whether the fluid can be just behind the surface too, in more than a few places.
static bool has_thin_walls(const baked *b, double thickness) {
    size_t near = 0, thin = 0;
    for (size_t node = 0; node < node_count(&b->grid); node++) {
        if (b->distances[node] > 0 && b->distances[node] < b->grid.cell) {
            const double depth =
                (b->distances[node] + fmax(thickness, b->grid.cell)) / b->grid.cell;
            near++;
            thin += distance_at(b, vec3_sub(node_place(&b->grid, node),
                                            vec3_scale(normal_at(b, node), depth))) > 0;
        }
    }
    return thin > near / 10;
}

static u32 two_shorts(double low, double high) {
    return (uint16_t)lround(low * FIELD_ONE) | (u32)(uint16_t)lround(high * FIELD_ONE) << 16;
}

static void pack_nodes(const baked *b, double reach, field_node *nodes) {
    const double spread = 0.265 * reach / b->grid.cell; // of both solvers' kernels
    for (size_t node = 0; node < node_count(&b->grid); node++) {
        const vec3 normal = normal_at(b, node);
        const bool felt = b->distances[node] < reach && b->distances[node] > -2 * b->grid.cell &&
                          reach > 0 && vec3_dot(normal, normal) > 0;
        const double bulge = felt ? fmin(bulge_at(b, node, spread) / FIELD_BULGE, 1) : 0;
        nodes[node] = (field_node){b->distances[node], two_shorts(normal.x, normal.y),
                                   two_shorts(normal.z, bulge)};
    }
}

static bool bake(const world *w, const field_order *order, const distance_grid *grid,
                 field_node *nodes) {
    const size_t count = node_count(grid);
    baked b = {*grid, malloc(count * sizeof *b.distances), malloc(count * sizeof *b.normals)};
    const double reach = order->is_felt ? w->scene->fluid.reach : 0;
    const bool ok = b.distances && b.normals &&
                    mesh_bake_nearest(order->shape->mesh, grid,
                                      fmax(0.55 * reach, 1.8 * grid->cell), b.distances, b.normals);
    if (ok) {
        find_normals(&b, order->item->flags & SOLID_CONTAINER);
        pack_nodes(&b, reach, nodes);
        if (reach > 0 && has_thin_walls(&b, THIN_WALL * w->scene->fluid.spacing)) {
            order->item->flags |= SOLID_THIN;
        }
    }
    free(b.distances);
    free(b.normals);
    return ok;
}

static void place_field(const world *w, solid *s, const distance_grid *grid, size_t start) {
    for (int axis = 0; axis < 3; axis++) {
        const double low = grid->origin[axis] - w->origin[axis] - s->home.s[axis];
        s->low.s[axis] = (float)low;
        s->high.s[axis] = (float)(low + (double)(grid->counts[axis] - 1) * grid->cell);
        s->field_nodes.s[axis] = (cl_int)grid->counts[axis];
    }
    s->field_cell = (float)grid->cell;
    s->field_start = (u32)start;
}

void distance_fields_create(const world *w, const field_order *orders, size_t count,
                            cl_mem *buffer) {
    double coarsening = 1;
    while (coarsening < 1e6 && all_nodes(w->scene, orders, count, coarsening) > most_nodes) {
        coarsening *= 1.05;
    }
    const size_t total = (size_t)all_nodes(w->scene, orders, count, coarsening);
    field_node *nodes = calloc(total + 1, sizeof *nodes);
    bool ok = nodes != NULL;
    for (size_t i = 0, start = 0; i < count && ok; i++) {
        const distance_grid grid = grid_for(w->scene, &orders[i], coarsening);
        place_field(w, orders[i].item, &grid, start);
        ok = bake(w, &orders[i], &grid, nodes + start);
        start += node_count(&grid);
    }
    compute_check(w->compute, ok ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "baking the meshes");
    compute_release(w->compute, buffer);
    *buffer = compute_upload(w->compute, nodes, total * sizeof *nodes);
    free(nodes);
}
