// Packs still water against walls that cut across its lattice; see kernels/modifiers/packing.cl.
#include "models/fluid/fluid.h"
#include "models/fluid/lattice.h"
#include "models/fluid/layers.h"
#include "scene/shape.h"
#include "vector.h"

typedef struct packing_modifier {
    part base;
    bool wanted;
    float inertia;
} packing_modifier;

static const scene_key keys[] = {
    {"packing", KEY_NUMBER, FIELD(scene_fluid, packing), BETWEEN(0, 100000), .fallback = "auto",
     .help = "Rounds that settle still water against slopes and solids before the start; 0 is off"},
    {0},
};

static const binding bindings[] = {BIND_NUMBER(packing_modifier, float, inertia), {0}};

#define SOURCE "kernels/modifiers/packing.cl"
static const pass survey_packing = {"survey_packing", SOURCE, .reads = "world fluid wall_table",
                                    .writes = "stresses shifts"};
static const pass pack = {"pack", SOURCE, .reads = "world fluid wall_table stresses shifts inertia",
                          .writes = "state"};

// The share of its move that a round repeats, as in Polyak's (1964) heavy ball. With 0.95, every
// mode that oscillates decays by e in 40 rounds. The last fifth are damped, so as to end at rest.
static float inertia_at(uint64_t left, uint64_t rounds) {
    return left == 0 ? 0 : left < rounds / 5 ? 0.8F : 0.95F;
}

// Ten such decays. The narrower kernel of DFSPH has more hollows to roll into, and its rounds cost
// less.
static uint64_t rounds_in(const shoal_scene *scene) {
    return (uint64_t)auto_or(scene->fluid.packing, scene->fluid.solver == SCENE_WCSPH ? 400 : 1500);
}

static bool is_in(const shoal_scene *scene) {
    double gravity[3];
    hydrostatic_gravity(scene, gravity);
    bool still = scene->fluid.present && rounds_in(scene) > 0 && length3(gravity) > 0;
    for (size_t i = 0; i < scene->fluid.fill_count && still; i++) {
        still = !scene->fluid.fills[i].particles && length3(scene->fluid.fills[i].velocity) == 0;
    }
    return still;
}

// Follows a ray from a point in the water, and returns whether it comes to air before a wall.
static bool leads_to_air(const shapes *all, vec3 point, vec3 direction) {
    const shoal_scene *scene = all->scene;
    const double spacing = scene->fluid.spacing;
    for (int steps = 0; steps < 200; steps++) {
        for (int axis = 0; axis < scene->dimensions && axis < 3; axis++) {
            if (scene->domain.boundary[axis][0] == SCENE_PERIODIC) {
                const double period = scene->domain.max[axis] - scene->domain.min[axis];
                point.at[axis] -=
                    period * floor((point.at[axis] - scene->domain.min[axis]) / period);
            }
        }
        const double clearance = boundary_clearance(all, point.at);
        const double depth = -distance_to_liquid(all, point.at);
        if (clearance < spacing / 4 || depth < -0.75 * spacing) {
            return clearance >= spacing / 4;
        }
        point = vec3_add(point, vec3_scale(direction, fmin(clearance, fmax(depth, spacing / 4))));
    }
    return false;
}

// Whether walls hold all the water from below and from the sides, as sampled by rays.
static bool is_held(const shapes *all) {
    enum { RAYS = 512 };
    const shoal_scene *scene = all->scene;
    vec3 up;
    hydrostatic_up(scene, up.at);
    for (size_t i = 0; i < RAYS + scene->fluid.fill_count; i++) {
        const scene_shape *shape =
            fill_shape(scene, &scene->fluid.fills[i % scene->fluid.fill_count]);
        const vec3 point = spread_point(shape->min, shape->max, scene->dimensions, i);
        vec3 way =
            spread_point((double[]){-1, -1, -1}, (double[]){1, 1, 1}, scene->dimensions, 7 * i + 3);
        way = vec3_unit(vec3_sub(way, vec3_scale(up, fmax(vec3_dot(way, up), 0))));
        if (distance_to_liquid(all, point.at) < 0 && leads_to_air(all, point, way)) {
            return false;
        }
    }
    return true;
}

static shoal_status plan(part *self, shoal_error *error) {
    (void)error;
    fluid_model *f = fluid_of(self->world);
    const shapes *all = &solids_of(self->world)->shapes;
    ((packing_modifier *)self)->wanted =
        f->lattice.misfit && !f->lattice.uneven && is_held(all) && layers_are_level(all);
    f->keeps_stresses |= ((packing_modifier *)self)->wanted;
    return SHOAL_OK;
}

static void configure(part *self) {
    if (((packing_modifier *)self)->wanted) {
        program *p = &fluid_of(self->world)->particles->program;
        program_bind(p, NULL, bindings, self);
        PROGRAM_ADD(p, &survey_packing, &pack);
    }
}

static void start(part *self) {
    packing_modifier *m = (packing_modifier *)self;
    engine *e = self->world->engine;
    population *pop = fluid_of(self->world)->particles;
    if (!m->wanted) {
        return;
    }
    const bool timing = e->stages.on;
    e->stages.on = false;
    clock_start_batch(e, UINT64_MAX, UINT64_MAX);
    const uint64_t rounds = rounds_in(self->world->scene);
    for (uint64_t left = rounds; left-- > 0;) {
        m->inertia = inertia_at(left, rounds);
        pop->hashed = false;
        population_regroup_all(pop);
        population_pass(pop, &survey_packing);
        population_pass(pop, &pack);
        population_settle(pop, true);
    }
    e->stages.on = timing;
}

const part_type packing_part = {
    .section = {keys, .group = "fluid"},
    .size = sizeof(packing_modifier),
    .is_in = is_in,
    .plan = plan,
    .configure = configure,
    .start = start,
    .beyond_ranks = works_over_ranks,
};
