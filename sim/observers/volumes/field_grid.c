#include "observers/volumes/field_grid.h"

#include "input/number.h"
#include "models/fluid/settings.h"
#include "observers/probes/probes.h"
#include "vector.h"

static const binding bindings[] = {
    BIND_STRUCT(field_grid, voxels, box),          BIND_STRUCT(field_grid, region, own),
    BIND_STRUCT(field_grid, sampled_field, field), BIND_BUFFER(field_grid, float, fractions),
    BIND_BUFFER(field_grid, float, values),        {0},
};

#define SOURCE "kernels/observers/volumes/fields.cl"
static const pass sample_fraction = {"sample_fraction", SOURCE, .reads = "world box own",
                                     .writes = "fractions"};
static const pass sample_field = {"sample_field", SOURCE, .reads = "world box field fractions",
                                  .writes = "values"};

// The points are the centres of cells that fill the domain. Returns how many there are.
static double lay_grid(field_grid *g, double cell) {
    const world *w = g->world;
    const scene_domain *domain = &w->scene->domain;
    double total = 1;
    for (int axis = 0; axis < 3; axis++) {
        const bool exists = axis < w->scene->dimensions;
        const double size = domain->max[axis] - domain->min[axis];
        const double count = exists ? fmax(round(size / cell), 1) : 1;
        g->cell[axis] = exists ? size / count : cell;
        g->first[axis] = exists ? domain->min[axis] + g->cell[axis] / 2 : 0;
        g->box.nodes.s[axis] = (cl_int)fmin(count, INT32_MAX);
        total *= count;
    }
    g->box.first = device_point(w, g->first);
    g->box.cell = device_vector(g->cell);
    return total;
}

// Those of floats, since a mean of whole numbers is none.
static void list_arrays(field_grid *g) {
    const shoal_scene *scene = g->world->scene;
    const layout *l = &g->world->populations[SHOAL_FLUID].layout;
    g->arrays[g->array_count++] = (grid_array){"fraction", {.count = 1}};
    for (size_t i = VELOCITY_FIELD; i < scene->field_count; i++) {
        const scene_field *f = &scene->fields[i];
        if (f->info.kinds >> SHOAL_FLUID & 1 && f->info.type == SHOAL_FLOAT32 &&
            !(f->is.flags & FIELD_PRIVATE)) {
            sampled_field is = {.count = f->info.components};
            for (int k = 0; k < (int)is.count; k++) {
                is.components[k] = layout_quantity(l, scene, (field_number){i, k});
            }
            if (strcmp(f->info.name, "pressure") == 0) {
                vec3 gravity;
                hydrostatic_gravity(scene, gravity.at);
                is.weight = device_vector(vec3_scale(gravity, scene->fluid.density).at);
            }
            g->arrays[g->array_count++] = (grid_array){f->info.name, is};
        }
    }
}

shoal_status field_grid_open(const world *w, field_grid *g, shoal_error *error) {
    const shoal_scene *scene = w->scene;
    *g = (field_grid){w, .box = voxels_for(w, PROBE_RADIUS * scene->fluid.spacing),
                      .own = world_region(w)};
    double cell = auto_or(scene->grid_spacing, scene->fluid.spacing);
    while (lay_grid(g, cell) > 0x1p24 && isnan(scene->grid_spacing)) {
        cell *= 1.01;
    }
    const double points = lay_grid(g, cell), most = fmin(common_room(w, sizeof(float[4])), 0x1p30);
    if (points > most) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s: makes a grid of %s points, and %s fit the device",
                    scene_place(scene, "output.grid_spacing").text, number_rounded(points, 3).text,
                    number_rounded(most, 3).text);
    }
    list_arrays(g);
    g->fractions = compute_buffer(w->compute, node_total(&g->box) * sizeof(float));
    g->values = compute_buffer(w->compute, node_total(&g->box) * sizeof(float[3]));
    voxels_begin_program(w, &g->program);
    program_include(&g->program, "kernels/core/region.h");
    program_bind(&g->program, NULL, bindings, g);
    PROGRAM_ADD(&g->program, &sample_fraction, &sample_field);
    program_build(&g->program);
    return engine_status(w->engine, error);
}

cl_mem field_grid_sample(field_grid *g, size_t array) {
    engine *e = g->world->engine;
    g->field = g->arrays[array].is;
    if (array == 0 &&
        population_total(&g->world->populations[SHOAL_FLUID]) == 0) { // it has no neighbour grid
        engine_zero(e, g->fractions, node_total(&g->box) * sizeof(float));
    } else {
        engine_run(e, &g->program, array == 0 ? &sample_fraction : &sample_field,
                   node_total(&g->box));
    }
    return array == 0 ? g->fractions : g->values;
}

void field_grid_close(field_grid *g) {
    bindings_release(g->world->compute, bindings, g);
    program_free(&g->program);
}
