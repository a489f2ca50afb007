// The model that moves the fluid: all that its two solvers share on the host.
#include "fluid/fluid.h"

#include "fluid/calibration.h"
#include "fluid/lattice.h"
#include "fluid/settings.h"
#include "fluid/speeds.h"
#include "input/number.h"
#include "particles/records.h"
#include "vector.h"

static const scalar_field scalars[] = {
    {"float", "density", SHOAL_DENSITY, UINT32_MAX},
    {"float", "pressure", SHOAL_PRESSURE, UINT32_MAX},
    {0},
};

static const solver *solver_of(const shoal_scene *scene) {
    return scene->fluid.solver == SCENE_WCSPH ? &wcsph_solver : &dfsph_solver;
}

static bool is_in(const shoal_scene *scene) {
    return scene->fluid.present;
}

static grid_needs needs_of(const shoal_scene *scene, uint64_t particles) {
    const double radius = 2 * fluid_smoothing_length(scene);
    const double longest = scene->fluid.surface_tension > 0 ? fluid_tension_radius(scene) : radius;
    return (grid_needs){.radius = radius,
                        .longest_radius = longest,
                        .particles = particles,
                        .neighbours = fluid_neighbours(scene)};
}

static shoal_status check_periods(const shoal_scene *scene, shoal_error *error) {
    const grid_needs needs = needs_of(scene, 0);
    const double shortest =
        fmax(solver_of(scene)->shortest_period * needs.radius, 1.01 * needs.longest_radius);
    for (int axis = 0; axis < scene->dimensions; axis++) {
        if (scene->domain.boundary[axis][0] == SCENE_PERIODIC &&
            scene->domain.max[axis] - scene->domain.min[axis] < shortest) {
            char place[512];
            return FAIL(error, SHOAL_BAD_INPUT,
                        "%s: the domain repeats along %c, and must be at least %s m long there for "
                        "this spacing",
                        scene_place(scene, "fluid.spacing", place, sizeof place), 'x' + axis,
                        number_rounded(shortest, 3).text);
        }
    }
    return SHOAL_OK;
}

static shoal_status plan(const shoal_scene *scene, const shapes *all, model_plan *made,
                         shoal_error *error) {
    made->particles = lattice_count(all);
    made->grid = needs_of(scene, made->particles);
    made->bytes_each = scene->fluid.surface_tension > 0 ? 2 * sizeof(float4) : 0;
    if (solver_of(scene)->plan) {
        solver_of(scene)->plan(scene, made);
    }
    const fluid_settings s =
        fluid_settings_for(scene, expected_speed(scene), fluid_is_closed(all, made->particles));
    TRY(check_fixed_step(scene, &fluid_model, s.unstable_step, s.first_step, error));
    return check_periods(scene, error);
}

static shoal_status create(model *m, const model_links *links, shoal_error *error) {
    fluid *f = (fluid *)m;
    engine *e = m->particles.engine;
    f->solver = solver_of(e->scene);
    f->solids = links->solids;
    f->closed = fluid_is_closed(links->shapes, links->plan->particles);
    f->keeps_lists = links->plan->cache_bytes_each > 0;
    f->wall_table = compute_buffer(&e->compute, 2 * WALL_TABLE_ROWS * sizeof(wall_sums));
    return engine_status(e, error);
}

static void set_constants(fluid *f, const fluid_settings *s) {
    engine *e = f->base.particles.engine;
    const scene_fluid *given = &e->scene->fluid;
    double gravity[3];
    hydrostatic_gravity(e->scene, gravity);
    f->constants = (fluid_constants){
        .hydrostatic_gravity = device_vector(gravity),
        .domain_low = device_point(e, e->scene->domain.min),
        .domain_high = device_point(e, e->scene->domain.max),
        .rest_density = (float)given->density,
        .expected_speed = (float)s->speed,
        .cfl = (float)s->cfl,
        .viscosity = (float)given->kinematic_viscosity,
        .approach_viscosity = (float)s->approach_viscosity,
        .exposure = (float)fmax(1 - 4 * s->capillarity, 0),
        .sound_speed = (float)s->sound_speed,
        .diffusion = (float)(2 * given->density_diffusion * s->sound_speed * s->smoothing_length),
        .shifting = (float)(s->shifting * s->speed * 2 * s->smoothing_length),
        .settling_steps = (float)fmax(2 * expected_head(e->scene) / given->spacing, 1),
        .list_length = dfsph_list_length(e->scene),
    };
    wall_sums tables[2 * WALL_TABLE_ROWS];
    calibrate(e->scene, &f->constants, tables);
    compute_write(&e->compute, f->wall_table, 0, tables, sizeof tables);
}

static void compile(fluid *f, const fluid_settings *s) {
    const shoal_scene *scene = f->base.particles.engine->scene;
    const char *const *own = f->solver->files;
    const char *const files[] = {"kernels/fluid/fluid.h",
                                 "kernels/fluid/pairs.cl",
                                 "kernels/fluid/walls.cl",
                                 "kernels/solids/loads.cl",
                                 "kernels/solids/coupling.cl",
                                 "kernels/solids/guard.cl",
                                 "kernels/fluid/tension.cl",
                                 "kernels/emitters/nozzles.cl",
                                 "kernels/fluid/advance.cl",
                                 "kernels/flock/flock.h",
                                 "kernels/flock/sample_water.cl",
                                 own[0],
                                 own[1],
                                 own[2],
                                 NULL};
    text defines = {0};
    text_printf(&defines, "#define FLUID\n#define LISTS %d\n", f->keeps_lists);
    text_printf(&defines,
                "#define CLOSED %d\n#define LAMINAR %d\n#define SHIFTING %d\n#define TENSION %d\n",
                f->closed, s->laminar, s->shifting > 0, scene->fluid.surface_tension > 0);
    const grid_needs needs = needs_of(scene, f->base.planned_particles);
    population_configure(&f->base.particles, &needs, &(model_source){defines.data, files, NULL});
    text_free(&defines);
}

static shoal_status configure(model *m, shoal_error *error) {
    fluid *f = (fluid *)m;
    engine *e = m->particles.engine;
    TRY(check_periods(e->scene, error));
    f->expected_speed = fmax(f->expected_speed, expected_speed(e->scene));
    const fluid_settings s = fluid_settings_for(e->scene, f->expected_speed, f->closed);
    m->particle_mass = e->scene->fluid.density * fluid_particle_volume(e->scene);
    f->solids->load_unit = m->particle_mass * s.speed;
    m->longest_step = s.longest_step;
    m->first_step = s.first_step;
    m->shortest_step = s.first_step / 200;
    m->unstable_step = s.unstable_step;
    set_constants(f, &s);
    compile(f, &s);
    return engine_status(e, error);
}

typedef struct placing {
    const fluid *fluid;
    seeder seeder;
    double weight; // of a cubic metre
} placing;

static void place_one(void *user, const fluid_seed *seed) {
    placing *p = user;
    const fluid *f = p->fluid;
    const double pressure = !isnan(seed->pressure) ? seed->pressure
                            : !isnan(seed->density)
                                ? f->solver->pressure_at(&f->constants, seed->density)
                                : p->weight * seed->depth;
    const double density =
        isnan(seed->density) ? f->solver->density_under(&f->constants, pressure) : seed->density;
    seeder_add(&p->seeder, seed->position, seed->velocity,
               (float[]){(float)density, (float)pressure});
}

static shoal_status place(model *m, const shapes *all, shoal_error *error) {
    const engine *e = m->particles.engine;
    double gravity[3];
    hydrostatic_gravity(e->scene, gravity);
    placing p = {(fluid *)m, seeder_open(&m->particles),
                 e->scene->fluid.density * length3(gravity)};
    const bool filled = lattice_fill(all, place_one, &p);
    seeder_close(&p.seeder);
    return filled ? engine_status(e, error) : FAIL_NO_MEMORY(error);
}

static void interact(model *m) {
    fluid *f = (fluid *)m;
    engine *e = m->particles.engine;
    if (e->scene->fluid.surface_tension > 0) {
        const size_t bytes = m->particles.capacity * sizeof(float4);
        engine_fit(e, &f->tensions, bytes);
        engine_fit(e, &f->surfaces, bytes);
        FLUID_PASS(f, "find_normals", ARG(f->tensions), ARG(f->surfaces));
        FLUID_PASS(f, "find_curvatures", ARG(f->tensions), ARG(f->surfaces));
        FLUID_PASS(f, "find_tension", ARG(f->tensions), ARG(f->surfaces));
        engine_stage(e, "surface");
    }
    f->solver->interact(f);
}

static void archive_fluid(model *m, archive *a) {
    fluid *f = (fluid *)m;
    archive_struct(a, "fluid speed", &f->expected_speed, sizeof f->expected_speed);
    archive_require(a, f->expected_speed > 0 && isfinite(f->expected_speed), "fluid speed");
}

static void destroy(model *m) {
    fluid *f = (fluid *)m;
    compute *c = &m->particles.engine->compute;
    compute_release(c, &f->wall_table);
    compute_release(c, &f->tensions);
    compute_release(c, &f->surfaces);
    for (size_t i = 0; i < MAX_SOLVER_BUFFERS; i++) {
        compute_release(c, &f->solver_buffers[i]);
    }
}

const model_type fluid_model = {
    .name = "fluid",
    .size = sizeof(fluid),
    .scalars = scalars,
    .hot_words = FIRST_SCALAR_WORD + 2,
    .cure = "Try time.step: auto, a lower fluid.cfl, a higher fluid.sound_speed or more "
            "fluid.artificial_viscosity, and check that no particles overlap",
    .is_in = is_in,
    .plan = plan,
    .create = create,
    .configure = configure,
    .place = place,
    .interact = interact,
    .archive = archive_fluid,
    .destroy = destroy,
};
