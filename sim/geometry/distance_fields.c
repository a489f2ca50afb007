#include "geometry/distance_fields.h"

#include "geometry/baking.h"
#include "geometry/shapes.h"
#include "mesh/slice.h"

#include <stdlib.h>

// Of all flat fields together, and again of all others, unless they are very many.
static const double most_nodes = 0x1p21;
static const double most_tile_nodes = 0x1p24;
static const double most_untiled_nodes = 0x1p19; // of one flat field

// ---- The grids

// A polygon's field in 3-D is that of its outline.
static const mesh *mesh_of(const field_order *order) {
    return order->is_felt && order->shape->outline ? order->shape->outline : order->shape->mesh;
}

// The side of the domain behind which a shape goes on if it reaches it, or an infinity.
static double root_of(const shoal_scene *scene, const field_order *order, int axis, int side) {
    const bool is_root =
        scene->domain.boundary[axis][side] == SCENE_WALL || spans_period(scene, order->shape, axis);
    return order->stays && is_root ? (side ? scene->domain.max : scene->domain.min)[axis]
           : side                  ? INFINITY
                                   : -INFINITY;
}

// Of a fixed mesh, only what lies within fixed walls matters.
static mesh_box wanted_box(const shoal_scene *scene, const field_order *order) {
    mesh_box box = mesh_of(order)->bounds;
    for (int axis = 0; axis < mesh_of(order)->dimensions && axis < 3; axis++) {
        box.min.at[axis] =
            fmin(fmax(box.min.at[axis], root_of(scene, order, axis, 0)), box.max.at[axis]);
        box.max.at[axis] =
            fmax(fmin(box.max.at[axis], root_of(scene, order, axis, 1)), box.min.at[axis]);
    }
    return box;
}

// Two to four cells to a spacing, times `coarsening`. Nodes keep off round coordinates, since one
// that lies on the surface has no direction to it.
static distance_grid grid_for(const shoal_scene *scene, const field_order *order,
                              double coarsening) {
    const mesh_box box = wanted_box(scene, order);
    const double size =
        fmax(mesh_box_diagonal(box), 1e-3 * mesh_box_diagonal(mesh_of(order)->bounds));
    const double spacing = scene->fluid.spacing;
    const double fine =
        scene->fluid.present ? fmin(fmax(size / 64, spacing / 4), spacing / 2) : size / 96;
    distance_grid grid = {.cell = fmax(fine, fmin(fine * coarsening, size / 24)),
                          .counts = {1, 1, 1}};
    const double margin =
        1.5 * grid.cell + (order->item->flags & SOLID_CONTAINER ? 0 : scene->fluid.reach);
    static const double stagger[3] = {0.437, 0.561, 0.473};
    for (int axis = 0; axis < mesh_of(order)->dimensions && axis < 3; axis++) {
        grid.origin[axis] =
            box.min.at[axis] - (ceil(margin / grid.cell - 1) + stagger[axis]) * grid.cell;
        grid.counts[axis] =
            (size_t)fmin((box.max.at[axis] + margin - grid.origin[axis]) / grid.cell + 2, 0x1p21);
    }
    return grid;
}

typedef struct field_plan {
    distance_grid grid;
    bool is_tiled; // then each of the grid's cells is as large as a tile
} field_plan;

static field_plan plan_for(const shoal_scene *scene, const field_order *order, double coarsening) {
    field_plan plan = {grid_for(scene, order, coarsening), false};
    if (order->is_felt && mesh_of(order)->dimensions == 2 && scene->fluid.present &&
        (double)node_count(&plan.grid) > most_untiled_nodes) {
        const double least_cell = 1.01 * scene->fluid.reach / (TILE_MARGIN * TILE_CELLS);
        plan.grid = grid_for(scene, order, fmax(coarsening, 2 * least_cell / scene->fluid.spacing));
        plan.grid.cell *= TILE_CELLS;
        for (int axis = 0; axis < 2; axis++) {
            plan.grid.counts[axis] = (plan.grid.counts[axis] - 2) / TILE_CELLS + 2;
        }
        plan.is_tiled = true;
    }
    return plan;
}

// About as many as the band along the outline takes.
static double tile_nodes(const shoal_scene *scene, const field_order *order, double tile) {
    const mesh *outline = mesh_of(order);
    const mesh_box box = wanted_box(scene, order);
    double length = 0;
    for (size_t edge = 0; edge < outline->triangle_count; edge++) {
        const vec3 start = outline_start(outline, edge), end = outline_end(outline, edge);
        for (int axis = 0; axis < 2; axis++) {
            length += fmax(fmin(fmax(start.at[axis], end.at[axis]), box.max.at[axis]) -
                               fmax(fmin(start.at[axis], end.at[axis]), box.min.at[axis]),
                           0);
        }
    }
    return length / tile * (2 * TILE_MARGIN + M_SQRT2) * TILE_NODES * TILE_NODES;
}

static double least_coarsening(const shoal_scene *scene, const field_order *orders, size_t count,
                               int dimensions) {
    double coarsening = 1;
    while (coarsening < 1e6) {
        double nodes = 0, in_tiles = 0;
        for (const field_order *order = orders; order < orders + count; order++) {
            if (mesh_of(order)->dimensions == dimensions) {
                const field_plan plan = plan_for(scene, order, coarsening);
                nodes += (double)node_count(&plan.grid);
                in_tiles += plan.is_tiled ? tile_nodes(scene, order, plan.grid.cell) : 0;
            }
        }
        if (nodes <= most_nodes && in_tiles <= most_tile_nodes) {
            break;
        }
        coarsening *= 1.05;
    }
    return coarsening;
}

// ---- The nodes

static bool add_nodes(const baking_order *order, const distance_grid *grid, text *nodes,
                      thinness *found) {
    field_node *baked = malloc(node_count(grid) * sizeof *baked);
    const bool ok = baked && bake_nodes(order, grid, baked, found);
    text_append(nodes, baked, ok ? node_count(grid) * sizeof *baked : 0);
    free(baked);
    return ok && !nodes->failed;
}

// Smoothing needs a rim of nodes around the tile, which is then dropped.
static bool add_tile(const baking_order *order, vec3 corner, double cell, text *nodes,
                     thinness *found) {
    const size_t rim = (size_t)(order->radius / cell) + 2, side = TILE_NODES + 2 * rim;
    const distance_grid grid = {
        {corner.x - (double)rim * cell, corner.y - (double)rim * cell}, cell, {side, side, 1}};
    text baked = {0};
    const bool ok = add_nodes(order, &grid, &baked, found);
    for (size_t row = rim; row < rim + TILE_NODES && ok; row++) {
        text_append(nodes, baked.data + (row * side + rim) * sizeof(field_node),
                    TILE_NODES * sizeof(field_node));
    }
    text_free(&baked);
    return ok && !nodes->failed;
}

static bool add_tiles(const baking_order *order, const distance_grid *grid, text *nodes,
                      thinness *found) {
    const size_t table = nodes->length;
    while (nodes->length < table + node_count(grid) * sizeof(u32) && !nodes->failed) {
        text_append(nodes, &(field_node){0}, sizeof(field_node));
    }
    bool ok = !nodes->failed;
    for (size_t row = 0; row + 1 < grid->counts[1]; row++) {
        for (size_t column = 0; column + 1 < grid->counts[0] && ok; column++) {
            const vec3 corner = vec3_make(grid->origin[0] + (double)column * grid->cell,
                                          grid->origin[1] + (double)row * grid->cell, 0);
            const double middle[3] = {corner.x + grid->cell / 2, corner.y + grid->cell / 2};
            if (fabs(mesh_distance(order->mesh, middle)) < (TILE_MARGIN + M_SQRT1_2) * grid->cell) {
                ((u32 *)(void *)(nodes->data + table))[row * grid->counts[0] + column] =
                    (u32)(nodes->length / sizeof(field_node));
                ok = add_tile(order, corner, grid->cell / TILE_CELLS, nodes, found);
            }
        }
    }
    return ok;
}

// A mesh is thin if a tenth of it is, since a model has many small fins. One plate on a long bed is
// enough for a polygon.
static bool is_thin(const shoal_scene *scene, const field_order *order, thinness found,
                    double cell) {
    return found.thin > found.near / 10 ||
           (order->shape->outline && (double)found.thin * cell > 2 * scene->fluid.reach);
}

static bool add_field(const shoal_scene *scene, const field_order *order, const field_plan *plan,
                      text *nodes) {
    const bool is_felt = order->is_felt && scene->fluid.reach > 0;
    baking_order felt = {mesh_of(order), .inward = order->item->flags & SOLID_CONTAINER,
                         .thin_wall = THIN_WALL * scene->fluid.spacing};
    const baking_order plain = felt;
    for (int side = 0; side < 6; side++) {
        felt.roots[side / 2][side % 2] = root_of(scene, order, side / 2, side % 2);
    }
    felt.radius = scene->fluid.radius;
    felt.band =
        (plan->is_tiled ? 1.3 : 0.55) * scene->fluid.reach; // tiles must agree at their rims

    thinness found = {0};
    const bool ok =
        add_nodes(is_felt && !plan->is_tiled ? &felt : &plain, &plan->grid, nodes, &found) &&
        (!plan->is_tiled || add_tiles(&felt, &plan->grid, nodes, &found));
    const double cell = plan->grid.cell / (plan->is_tiled ? TILE_CELLS : 1);
    order->item->flags |= is_thin(scene, order, found, cell) ? SOLID_THIN : 0;
    return ok;
}

static void place_field(const world *w, const field_order *order, const field_plan *plan,
                        size_t start) {
    solid *s = order->item;
    const distance_grid *grid = &plan->grid;
    const bool is_extruded = mesh_of(order)->dimensions < w->scene->dimensions;
    for (int axis = 0; axis < 3; axis++) {
        const double low = grid->origin[axis] - w->origin[axis] - s->home.s[axis];
        if (axis < 2 || !is_extruded) {
            s->low.s[axis] = (float)low;
            s->high.s[axis] = (float)(low + (double)(grid->counts[axis] - 1) * grid->cell);
        }
        s->field_nodes.s[axis] = (cl_int)grid->counts[axis];
    }
    s->field_cell = (float)grid->cell;
    s->field_start = (u32)start;
    s->flags |= (is_extruded ? SOLID_EXTRUDED : 0) | (plan->is_tiled ? SOLID_TILED : 0);
}

void distance_fields_create(const world *w, const field_order *orders, size_t count,
                            cl_mem *buffer) {
    const double flat = least_coarsening(w->scene, orders, count, 2);
    const double deep = least_coarsening(w->scene, orders, count, 3);
    text nodes = {0};
    for (const field_order *order = orders; order < orders + count && !nodes.failed; order++) {
        const field_plan plan =
            plan_for(w->scene, order, mesh_of(order)->dimensions == 2 ? flat : deep);
        place_field(w, order, &plan, nodes.length / sizeof(field_node));
        nodes.failed |= !add_field(w->scene, order, &plan, &nodes);
    }
    compute_fill_from(w->compute, buffer, &nodes);
}
