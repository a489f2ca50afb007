#include "observers/volumes/surface.h"

#include "observers/volumes/cube_cases.h"
#include "observers/volumes/voxels.h"

#include <stdlib.h>

// The kernel's radius is this many cells, and at the finest two spacings.
enum { RADIUS_CELLS = 4 };

typedef struct extraction {
    const world *world;
    program program;
    size_t particles; // on this rank
    uint64_t total;   // on all

    voxels box;
    float level;
    u32 weighted, runs;
    cl_mem bounds, weights, colours, cases, wet, firsts, totals, vertices, triangles;
} extraction;

static const binding bindings[] = {
    BIND_STRUCT(extraction, voxels, box),     BIND_NUMBER(extraction, float, level),
    BIND_NUMBER(extraction, u32, weighted),   BIND_NUMBER(extraction, u32, runs),
    BIND_BUFFER(extraction, int, bounds),     BIND_BUFFER(extraction, float, weights),
    BIND_BUFFER(extraction, float, colours),  BIND_BUFFER(extraction, cube_case, cases),
    BIND_BUFFER(extraction, uint, wet),       BIND_BUFFER(extraction, uint, firsts),
    BIND_BUFFER(extraction, uint, totals),    BIND_BUFFER(extraction, float, vertices),
    BIND_BUFFER(extraction, uint, triangles), {0},
};

#define COLOUR "kernels/observers/volumes/colour.cl"
static const pass bound_fluid = {"bound_fluid", COLOUR, .reads = "box state capacity",
                                 .writes = "bounds"};
static const pass splat = {"splat", COLOUR, .reads = "box state capacity weighted weights",
                           .writes = "colours"};
static const pass weigh_particles = {
    "weigh_particles", COLOUR, .reads = "world box state capacity colours", .writes = "weights"};
static const pass finish_colours = {"finish_colours", COLOUR, .reads = "world box",
                                    .writes = "colours"};
#define SURFACE "kernels/observers/volumes/surface.cl"
static const pass mark_wet = {"mark_wet", SURFACE, .reads = "box colours level", .writes = "wet"};
static const pass count_pieces = {"count_pieces", SURFACE, .reads = "box wet cases runs",
                                  .writes = "firsts"};
static const pass place_vertices = {
    "place_vertices", SURFACE, .reads = "world box colours level wet firsts", .writes = "vertices"};
static const pass join_vertices = {"join_vertices", SURFACE, .reads = "box wet cases firsts runs",
                                   .writes = "triangles"};

static void run(extraction *x, const pass *which, size_t items) {
    engine_run(x->world->engine, &x->program, which, items);
}

// ---- The grid

typedef struct fluid_extent {
    vec3 low, high; // on the device
    uint64_t strays;
} fluid_extent;

// Of the particles that are no further from the domain than it is long.
static fluid_extent find_extent(extraction *x) {
    const grid_box domain = world_box(x->world);
    const double diagonal = length3(domain.size);
    const double cell = fmax(x->world->scene->fluid.spacing, diagonal / 0x1p20);
    x->box = (voxels){.cell = {{(float)cell, (float)cell, (float)cell}}, .nodes = {{1, 1, 1}}};
    for (int axis = 0; axis < domain.dimensions; axis++) {
        x->box.first.s[axis] = (float)(domain.corner[axis] - diagonal);
        x->box.nodes.s[axis] = (cl_int)((domain.size[axis] + 2 * diagonal) / cell) + 2;
    }
    cl_int found[7] = {INT32_MAX, INT32_MAX, INT32_MAX};
    x->bounds = compute_upload(x->world->compute, found, sizeof found);
    run(x, &bound_fluid, x->particles);
    compute_read(x->world->compute, x->bounds, 0, found, sizeof found);
    const shoal_ranks *ranks = world_ranks(x->world);
    for (int k = 0; k < 6; k++) {
        found[k] = (cl_int)ranks_reduce_one(ranks, found[k], RANKS_MIN);
    }
    fluid_extent extent = {.strays = (uint64_t)ranks_reduce_one(ranks, found[6], RANKS_SUM)};
    for (int axis = 0; axis < domain.dimensions; axis++) {
        extent.low.at[axis] = x->box.first.s[axis] + cell * found[axis];
        extent.high.at[axis] = x->box.first.s[axis] - cell * found[3 + axis];
    }
    return extent;
}

// Nodes lie a fraction of a cell within the domain's lower sides, wherever the water is, so that a
// surface at rest does not change from frame to frame. Returns how many there are.
static double lay_grid(extraction *x, const fluid_extent *extent, double cell) {
    const grid_box domain = world_box(x->world);
    const double margin = (RADIUS_CELLS + 1) * cell;
    double total = 1;
    x->box = voxels_for(x->world, RADIUS_CELLS * cell);
    for (int axis = 0; axis < domain.dimensions; axis++) {
        const double steps = floor((extent->low.at[axis] - margin - domain.corner[axis]) / cell);
        const double first = domain.corner[axis] + (steps + 0.4) * cell;
        const double multiple = axis == 0 ? RUN_NODES : 1;
        const double nodes =
            multiple * ceil(((extent->high.at[axis] + margin - first) / cell + 1) / multiple);
        x->box.first.s[axis] = (float)first;
        x->box.cell.s[axis] = (float)cell;
        x->box.nodes.s[axis] = (cl_int)fmin(nodes, INT32_MAX);
        if (domain.periodic[axis]) {
            x->box.low.s[axis] = (float)domain.corner[axis];
            x->box.high.s[axis] = (float)(domain.corner[axis] + domain.size[axis]);
        }
        total *= nodes;
    }
    if (domain.dimensions == 2) { // the faces lie END_MARGIN beyond the two wet layers
        const double layer = x->world->scene->fluid.spacing / (1 + 2 * END_MARGIN);
        x->box.first.s[2] = (float)(-1.5 * layer);
        x->box.cell.s[2] = (float)layer;
        x->box.nodes.s[2] = 1;
    }
    return total;
}

// Two cells to a spacing, unless the water is spread very thinly over its box. In 2-D every wet
// cell has four triangles, so a large scene gets one cell to a spacing.
static void choose_grid(extraction *x, const fluid_extent *extent) {
    const shoal_scene *scene = x->world->scene;
    const double share =
        (double)world_share_of(x->world, x->total); // every rank has the whole grid
    const double most = fmin(fmin(fmax(0x1p26, 256 * share), 0x1p30),
                             fmax(common_room(x->world, 2 * sizeof(float)), 0x1p16));
    double cell = scene->fluid.spacing / (scene->dimensions == 2 && x->total > 1 << 18 ? 1 : 2);
    while (lay_grid(x, extent, cell) > most) {
        cell *= 1.1;
    }
    x->runs = (u32)(node_total(&x->box) / RUN_NODES * (scene->dimensions == 2 ? 4 : 1));
}

static void make_colours(extraction *x) {
    compute *c = x->world->compute;
    const size_t nodes = node_total(&x->box);
    x->colours = compute_buffer(c, nodes * sizeof(float));
    x->weights = compute_buffer(c, x->particles * sizeof(float));
    for (x->weighted = 0; x->weighted < 2; x->weighted++) {
        engine_zero(x->world->engine, x->colours, nodes * sizeof(float));
        run(x, &splat, x->particles);
        words_agree(x->world, x->colours, nodes);
        run(x, x->weighted ? &finish_colours : &weigh_particles,
            x->weighted ? nodes : x->particles);
    }
}

// ---- The mesh

static void prepare_marching(extraction *x) {
    compute *c = x->world->compute;
    cube_case cases[CUBE_PATTERNS];
    for (unsigned pattern = 0; pattern < CUBE_PATTERNS; pattern++) {
        cases[pattern] = cube_case_of(pattern);
    }
    x->cases = compute_upload(c, cases, sizeof cases);
    const size_t layer = (size_t)x->box.nodes.s[0] / RUN_NODES * (size_t)x->box.nodes.s[1];
    const size_t wet_bytes = (x->runs + 2 * layer) * sizeof(u32);
    x->wet = compute_buffer(c, wet_bytes);
    engine_zero(x->world->engine, x->wet, wet_bytes);
    x->firsts = compute_buffer(c, 2 * sizeof(u32) * x->runs);
    x->totals = compute_buffer(c, 2 * sizeof(u32));
}

static shoal_status march(extraction *x, fluid_surface *s, shoal_error *error) {
    engine *e = x->world->engine;
    run(x, &mark_wet, x->runs);
    run(x, &count_pieces, x->runs);
    TRY(engine_status(e, error));
    engine_check(e, clprim_scan(e->primitives, &(clprim_scan_desc){.in = x->firsts,
                                                                   .out = x->firsts,
                                                                   .total = x->totals,
                                                                   .count = x->runs,
                                                                   .batch = 2,
                                                                   .type = CLPRIM_U32}));
    u32 totals[2] = {0};
    compute_read(&e->compute, x->totals, 0, totals, sizeof totals);
    fluid_surface_clear(s);
    const size_t vertex_bytes = totals[0] * sizeof *s->vertices;
    const size_t triangle_bytes = totals[1] * sizeof *s->triangles;
    compute_release(&e->compute, &x->vertices);
    compute_release(&e->compute, &x->triangles);
    if ((double)(vertex_bytes + triangle_bytes) > spare_room(x->world, 1)) {
        return FAIL(error, SHOAL_FAILED, "the surface's %u triangles do not fit the memory of %s",
                    totals[1], e->compute.traits.name);
    }
    s->vertices = malloc(vertex_bytes + 1);
    s->triangles = malloc(triangle_bytes + 1);
    s->vertex_count = totals[0];
    s->triangle_count = totals[1];
    if (!s->vertices || !s->triangles) {
        return FAIL_NO_MEMORY(error);
    }
    x->vertices = compute_buffer(&e->compute, vertex_bytes);
    x->triangles = compute_buffer(&e->compute, triangle_bytes);
    run(x, &place_vertices, x->runs);
    run(x, &join_vertices, x->runs);
    compute_read(&e->compute, x->vertices, 0, s->vertices, vertex_bytes);
    compute_read(&e->compute, x->triangles, 0, s->triangles, triangle_bytes);
    return engine_status(e, error);
}

static double volume_of(const fluid_surface *s) {
    double volume = 0;
    for (size_t t = 0; t < s->triangle_count; t++) {
        volume += vec3_dot(surface_corner(s, t, 0), surface_normal(s, t)) / 6;
    }
    return volume;
}

// The secant method finds the level that encloses the particles' volume. Beyond these bounds the
// surface would leave the particles or break into the water.
static shoal_status march_to_volume(extraction *x, double volume, fluid_surface *s,
                                    shoal_error *error) {
    enum { MOST_ROUNDS = 6 };
    const double lowest = 0.25, highest = 0.75, tolerance = 0.002;
    double level = 0.55, last_level = 0, last_excess = 0;
    for (int round = 0; round < MOST_ROUNDS && level != last_level; round++) {
        x->level = (float)level;
        TRY(march(x, s, error));
        const double excess = volume_of(s) / volume - 1;
        if (fabs(excess) < tolerance) {
            break;
        }
        const double slope = (excess - last_excess) / (level - last_level);
        const double step = round > 0 && slope < 0 ? -excess / slope : copysign(0.05, excess);
        last_level = level, last_excess = excess;
        level = fmin(fmax(level + step, lowest), highest);
    }
    return SHOAL_OK;
}

static shoal_status extract(extraction *x, fluid_surface *s, shoal_error *error) {
    const world *w = x->world;
    voxels_begin_program(w, &x->program);
    program_bind(&x->program, NULL, bindings, x);
    PROGRAM_ADD(&x->program, &bound_fluid, &splat, &weigh_particles, &finish_colours, &mark_wet,
                &count_pieces, &place_vertices, &join_vertices);
    program_build(&x->program);
    const fluid_extent extent = find_extent(x);
    TRY(engine_status(w->engine, error));
    if (extent.strays == x->total) {
        return SHOAL_OK;
    }
    choose_grid(x, &extent);
    make_colours(x);
    if (!ranks_leads(w->ranks)) {
        return engine_status(w->engine, error);
    }
    prepare_marching(x);
    const double volume = (double)(x->total - extent.strays) * pow(w->scene->fluid.spacing, 3);
    return march_to_volume(x, volume, s, error);
}

shoal_status fluid_surface_make(const world *w, fluid_surface *made, shoal_error *error) {
    const population *pop = &w->populations[SHOAL_FLUID];
    extraction x = {w, .particles = population_counts(pop)->count, .total = population_total(pop)};
    const shoal_status status = x.total > 0 ? extract(&x, made, error) : SHOAL_OK;
    bindings_release(w->compute, bindings, &x);
    program_free(&x.program);
    return status;
}

void fluid_surface_clear(fluid_surface *s) {
    free(s->vertices);
    free(s->triangles);
    *s = (fluid_surface){0};
}
