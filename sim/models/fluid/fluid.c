// The model that moves the fluid: all that its two solvers share on the host.
#include "models/fluid/fluid.h"

#include "core/seeder.h"
#include "models/fluid/calibration.h"
#include "models/fluid/speeds.h"
#include "vector.h"

static const population_type particles = {
    .name = "fluid",
    .size_key = "fluid.spacing",
    .cure = "Try time.step: auto, a lower fluid.cfl, a higher fluid.sound_speed or more "
            "fluid.artificial_viscosity, and check that no particles overlap",
};

static const binding bindings[] = {
    BIND_STRUCT(fluid_model, fluid_constants, fluid),
    BIND_BUFFER(fluid_model, wall_sums, wall_table),
    BIND_NUMBER(fluid_model, int, iteration),
    BIND_BUFFER(fluid_model, uint, errors),
    {0},
};

static bool is_in(const shoal_scene *scene) {
    return scene->fluid.present;
}

static shoal_status plan(part *self, shoal_error *error) {
    fluid_model *f = (fluid_model *)self;
    const shoal_scene *scene = self->world->scene;
    const shapes *all = &solids_of(self->world)->shapes;
    f->solver = scene->fluid.solver == SCENE_WCSPH ? &wcsph_solver : &dfsph_solver;
    TRY(lattice_count(all, &f->lattice) ? SHOAL_OK : FAIL_NO_MEMORY(error));
    f->particles = population_adopt(self, SHOAL_FLUID, &particles, f->lattice.count);
    f->particles->particle_mass = scene->fluid.density * fluid_particle_volume(scene);
    f->particles->shortest_period = f->solver->shortest_period;
    f->room = fluid_room(all);
    if (f->lattice.gas > 0) {
        const double sound_speed = fluid_settings_for(scene, expected_speed(scene)).sound_speed;
        f->room += (double)f->lattice.gas * most_squeeze_of_gas(scene, sound_speed);
    }
    return SHOAL_OK;
}

static shoal_status foresee(part *self, shoal_error *error) {
    fluid_model *f = (fluid_model *)self;
    const shoal_scene *scene = self->world->scene;
    const fluid_settings *s = &f->settings;
    f->settings = fluid_settings_for(scene, fmax(f->expected_speed, expected_speed(scene)));
    choose_balance(scene, f->has_own_buoyancy, &f->settings);
    f->particles->needs = (grid_needs){.radius = 2 * s->smoothing_length,
                                       .longest_radius = 2 * s->smoothing_length,
                                       .particles = f->particles->planned_count,
                                       .neighbours = fluid_neighbours(scene)};
    if (f->solver->foresee) {
        f->solver->foresee(f);
    }
    return world_limit_step(self->world, f->particles,
                            (step_limits){s->longest_step, s->first_step, s->first_step / 200},
                            s->unstable_step, error);
}

// Per unit of strain, shifting spreads particles over so many h^2, and the volume correction makes
// up so many times a misfit. Less lets chains and gaps form at a stagnation point.
static const double shifting_per_strain = 15, correction_per_strain = 5;

// The pressure relaxes in about a radian of the slowest sound in a cube of all the water.
static double relaxing_rate(const fluid_model *f) {
    const shoal_scene *scene = f->base.world->scene;
    const double across = pow((double)f->particles->first_count, 1.0 / scene->dimensions);
    return PI * f->settings.sound_speed / (fmax(across, 30) * scene->fluid.spacing);
}

static void set_constants(fluid_model *f) {
    const world *w = f->base.world;
    const fluid_settings *s = &f->settings;
    const scene_fluid *given = &w->scene->fluid;
    const double h = s->smoothing_length, c = s->sound_speed;
    double gravity[3];
    hydrostatic_gravity(w->scene, gravity);
    f->fluid = (fluid_constants){
        .hydrostatic_gravity = device_vector(gravity),
        .domain_low = device_point(w, w->scene->domain.min),
        .domain_high = device_point(w, w->scene->domain.max),
        .rest_density = (float)given->density,
        .mass_share = 1,
        .expected_speed = (float)s->speed,
        .cfl = (float)s->cfl,

        .viscosity = (float)s->viscosities[given->main_material],
        .noise_viscosity = (float)s->noise_viscosity,
        .approach_viscosity = (float)s->approach_viscosity,
        .quadratic_viscosity = (float)(given->quadratic_viscosity * h * h),

        .gradient_correction = (float)s->gradient_correction,
        .shifting = (float)(shifting_per_strain * s->shifting),
        .volume_correction = (float)(correction_per_strain * given->volume_correction),
        .wall_clearance = (float)(given->wall_clearance * given->spacing),
        .films = given->films && length3(gravity) > 0,

        .sound_speed = (float)c,
        .diffusion = (float)(2 * given->density_diffusion * h / c),
        .drift_correction = (float)(correction_per_strain * auto_or(given->drift_correction, 1)),
        .relaxing = (float)given->acoustic_damping,
        .relaxing_rate = (float)relaxing_rate(f),
        .venting = (float)(given->venting * 0.5 * c / h),
        .held_by_tension = (float)fmin(4 * s->capillarity, 1),
        .background_pressure = (float)auto_or(given->background_pressure, 0),
        .tensile_control = (float)given->tensile_control,
        .balance = (float)s->balance,
        .softens = given->softening,
        .aeration = given->aeration && length3(gravity) > 0
                        ? (float)(1 / (given->density * length3(gravity) * h))
                        : 0,
    };
    describe_materials(w->scene, s, relaxing_rate(f), f->table);
    wall_sums table[WALL_TABLE_ROWS];
    calibrate(w->scene, &f->fluid, table);
    compute_write(w->compute, f->wall_table, 0, table, sizeof table);
}

static void configure_materials(fluid_model *f, program *p) {
    const world *w = f->base.world;
    program_define(p, "MATERIALS", (unsigned)w->scene->fluid.material_count);
    program_define(p, "GASES", scene_is_mixture(w->scene) && has_gas(w->scene));
    program_define(p, "LIGHT_MATERIALS", has_light_material(w->scene));
    if (scene_is_mixture(w->scene)) {
        compute_store(w->compute, &f->materials, f->table, sizeof f->table);
        program_include(p, "kernels/models/fluid/materials.h");
        program_bind_one(p, "world",
                         (binding)BIND_BUFFER(fluid_model, material_constants, materials), f);
    }
}

static void configure(part *self) {
    static const char *const hooks[] = {"FORCES",        "BODY_FORCES", "STRESSES",  "INFLOWS",
                                        "DRAGS",         "CONSTRAINTS", "AMBIENTS",  "APERTURES",
                                        "DEPARTURES",    "UPDATES",     "PRESSURES", "FRICTIONS",
                                        "NEIGHBOURHOODS"};
    fluid_model *f = (fluid_model *)self;
    solids *walls = solids_of(self->world);
    f->expected_speed = f->settings.speed;
    walls->load_speed = (float)f->settings.speed;
    walls->load_unit = (float)(f->particles->particle_mass * f->settings.speed);
    compute_fit(self->world->compute, &f->wall_table, WALL_TABLE_ROWS * sizeof(wall_sums));
    set_constants(f);

    program *p = &f->particles->program;
    const scene_fluid *given = &self->world->scene->fluid;
    program_define(p, "INCOMPRESSIBLE", given->solver == SCENE_DFSPH);
    program_define(p, "STRESSES", f->settings.stresses);
    program_define(p, "QUADRATIC_VISCOSITY", given->quadratic_viscosity > 0);
    program_define(p, "VOLUME_CORRECTION", given->volume_correction > 0);
    program_define(p, "ACOUSTIC_DAMPING",
                   given->solver == SCENE_WCSPH && given->acoustic_damping > 0);
    program_define(p, "AMBIENT", given->has_openings);
    program_define(p, "AERATION", given->aeration || given->has_openings);
    program_define(p, "LAMINAR", f->settings.laminar);
    program_define(p, "BALANCED", f->settings.balance > 0);
    program_define(p, "SHIFTING", f->settings.shifting > 0);
    program_define(p, "SURFACE_SHIFTING", has_taut_free_surface(self->world->scene));
    program_bind(p, NULL, bindings, f);
    configure_materials(f, p);
    for (size_t i = 0; i < LENGTH_OF(hooks); i++) {
        program_offer_hook(p, hooks[i]);
    }
    const bool is_wide =
        f->settings.stresses && f->particles->grid.tuning.lanes == 1; // see stresses.cl
    const unsigned words = (unsigned)fluid_stress_words(f);
    population_add_halo(f->particles, (halo_field){"stresses", "stresses", words,
                                                   (is_wide ? 0x11 : 0xff) & ((1U << words) - 1)});
    p->registers = TUNED_FLUID_REGISTERS;
    p->lean_registers = TUNED_LEAN_REGISTERS;
    f->solver->configure(f, p);
}

typedef struct placing {
    const fluid_model *model;
    seeder seeder;
    size_t density, pressure; // fields
    double weight;            // of a cubic metre
    bool is_retuned;
} placing;

// A file's densities go with the speed of sound that it was made with. This is whether the
// automatic one may differ from that.
static bool is_retuned(const fluid_model *f) {
    const shoal_scene *scene = f->base.world->scene;
    const double made_with = sound_speed_in_files(scene);
    return isnan(scene->fluid.sound_speed) &&
           (scene_is_mixture(scene) ||
            (f->solver == &wcsph_solver && isnan(scene->fluid.materials->sound_speed) &&
             !isnan(made_with) && made_with != f->settings.sound_speed));
}

static void place_one(void *user, const fluid_seed *seed) {
    placing *p = user;
    const fluid_model *f = p->model;
    const material_constants *m = &f->table[seed->material];
    const double pressure = !isnan(seed->pressure)  ? seed->pressure
                            : !isnan(seed->density) ? f->solver->pressure_at(m, seed->density)
                                                    : p->weight * seed->depth;
    seeder_add(&p->seeder, seed->position, seed->velocity);
    seeder_join(&p->seeder, (uint32_t)seed->material);
    seeder_set(&p->seeder, p->pressure, pressure);
    const shoal_scene *scene = f->base.world->scene;
    const bool by_pressure = isnan(seed->density) || (p->is_retuned && !isnan(seed->pressure));
    seeder_set(&p->seeder, p->density,
               by_pressure ? f->solver->density_under(m, pressure) : seed->density);
    for (size_t k = 0; k < seed->fill->tracers.count; k++) {
        const scene_parameter *given = &seed->fill->tracers.items[k];
        seeder_set(&p->seeder, scene_find_field(scene, given->name), given->value);
    }
    if (seed->file) {
        seeder_take_row(&p->seeder, seed->file, seed->row);
    }
}

static void warn_of_a_full_tank(const fluid_model *f) {
    const world *w = f->base.world;
    if (f->solver == &dfsph_solver && (double)f->lattice.count > 0.98 * f->room &&
        flow_speed(w->scene) > 0) {
        world_warn(w, "the water fills its tank, where dfsph gives a pressure that is too high and "
                      "forces that are doubtful. Use fluid.solver: wcsph");
    }
}

static shoal_status place(part *self, shoal_error *error) {
    const fluid_model *f = (fluid_model *)self;
    const shoal_scene *scene = self->world->scene;
    double gravity[3];
    hydrostatic_gravity(scene, gravity);
    placing p = {f,
                 seeder_open(f->particles),
                 scene_find_field(scene, "density"),
                 scene_find_field(scene, "pressure"),
                 scene->fluid.density * length3(gravity),
                 is_retuned(f)};
    const bool filled = lattice_fill(&solids_of(self->world)->shapes, place_one, &p);
    seeder_close(&p.seeder);
    if (scene->fluid.fill_count > 0 && f->particles->first_count == 0) {
        world_warn(self->world,
                   "fluid.fill makes no particles: each fill is too small, outside the domain "
                   "or a container, or within a solid");
    }
    warn_of_a_full_tank(f);
    return filled ? SHOAL_OK : FAIL_NO_MEMORY(error);
}

static void move(part *self) {
    fluid_model *f = (fluid_model *)self;
    if (f->particles->slots > 0) {
        f->solver->move(f);
    }
}

static void archive_fluid(part *self, archive *a) {
    fluid_model *f = (fluid_model *)self;
    archive_struct(a, "fluid speed", &f->expected_speed, sizeof f->expected_speed);
    archive_require(a, f->expected_speed > 0 && isfinite(f->expected_speed), "fluid speed");
}

static void destroy(part *self) {
    bindings_release(self->world->compute, bindings, self);
    compute_release(self->world->compute, &((fluid_model *)self)->materials);
}

const part_type fluid_part = {
    .section = {fluid_keys, .declare = fluid_declare, .resolve = fluid_resolve},
    .size = sizeof(fluid_model),
    .is_in = is_in,
    .plan = plan,
    .foresee = foresee,
    .configure = configure,
    .place = place,
    .at[STAGE_MOVE] = move,
    .archive = archive_fluid,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
