// Steps of each solver equal the equations of docs/models.md, summed over all pairs in double
// precision. The water is a jumbled cube in a corner of three walls, with some spray beside it.
#include "sim/plain_fluid.h"
#include "support/running.h"

#include <stdlib.h>

enum { ACROSS = 8, SPRAY = 6, COUNT = ACROSS * ACROSS * ACROSS + SPRAY };
static const double CLEARANCE = 0.03; // from the walls, by default

// Every term is on.
static const plain_settings usual = {
    .weak = true,
    .step = 0.003,
    .spacing = 0.1,
    .smoothing = 1.5,
    .density = 1000,
    .viscosity = 0.002,
    .sound_speed = 30,
    .alpha = 0.005,
    .beta = 1,
    .delta = 0.1,
    .noise = 0.03,
    .correction = 1,
    .shifting = 1,
    .volume = 1,
    .damping = 0.5,
    .venting = 1,
    .tensile = 1,
    .background = 500,
    .gravity = {{1, -9.81, 0.5}},
};

// A second material lies in a wedge on two walls, and in stray particles.
static void jumble(const plain_settings *s, plain_particle water[COUNT],
                   shoal_particle given[COUNT]) {
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        const int node[3] = {i % ACROSS, i / ACROSS % ACROSS, i / ACROSS / ACROSS};
        shoal_particle *p = &given[i];
        for (int axis = 0; axis < 3; axis++) {
            p->position[axis] = (float)(0.1 * (node[axis] + 0.5 + draw(&seed, -0.1, 0.1)));
            p->velocity[axis] = (float)draw(&seed, -0.4, 0.4);
        }
        p->position[2] = (float)(p->position[2] + (node[2] == ACROSS ? 0.12 : 0));
        const bool is_second =
            s->second.density > 0 && (node[0] + node[1] > ACROSS) != (i % 23 == 0);
        p->group = s->second.density == 0 ? NULL : is_second ? "second" : "first";
        p->density = (float)(draw(&seed, 997, 1005) * (is_second ? s->second.density / 1000 : 1));
        p->pressure = (float)draw(&seed, s->weak ? -2000 : 0, 4000);
        water[i] = (plain_particle){
            vec3_of(p->position),  vec3_make(p->velocity[0], p->velocity[1], p->velocity[2]),
            .density = p->density, .pressure = p->pressure,
            .volume = 1,           .is_second = is_second};
    }
}

static shoal_sim *start_with(plain_settings *s, shoal_particle given[COUNT]) {
    text materials = {0};
    text_printf(
        &materials,
        "[{name: first}, {name: second, density: %g, kinematic_viscosity: %g, sound_speed: %g, gas: %s}]",
        s->second.density, s->second.viscosity, s->second.sound_speed,
        s->second.gas ? "true" : "false");
    shoal_scene *scene = scene_of(
        "domain: {max: [2, 2, 2], walls: no-slip}\ngravity: [%g, %g, %g]\ntime: {step: %g, end: 1}\n"
        "fluid: {solver: %s, spacing: %g, smoothing: %g, kinematic_viscosity: %g,\n"
        "  artificial_viscosity: %g, quadratic_viscosity: %g, noise_viscosity: %g,\n"
        "  gradient_correction: %g, shifting: %g, volume_correction: %g, fill: [{file: %s}],\n"
        "  materials: %s}\n",
        s->gravity.x, s->gravity.y, s->gravity.z, s->step, s->weak ? "wcsph" : "dfsph", s->spacing,
        s->smoothing, s->viscosity, s->alpha, s->beta, s->noise, s->correction, s->shifting,
        s->volume, particle_file((particle_list){given, COUNT}, 3),
        s->second.density > 0 ? materials.data : "~");
    text_free(&materials);
    if (s->weak) {
        with(with(scene, "fluid.sound_speed=%g", s->sound_speed), "fluid.venting=%g", s->venting);
        with(with(scene, "fluid.density_diffusion=%g", s->delta), "fluid.acoustic_damping=%g",
             s->damping);
        with(with(scene, "fluid.tensile_control=%g", s->tensile), "fluid.background_pressure=%g",
             s->background);
        with(scene, "fluid.hydrostatic_balance=%g", s->balance);
    }
    return start(scene);
}

// The limits are those of the walls' table. A step changes the velocity by about 0.1 m/s, and the
// density by about 3 kg/m^3. The same error of the table moves a gas more.
static void check_alike(shoal_sim *sim, const plain_particle expected[COUNT]) {
    const particle_list found = particles_of(sim);
    for (size_t i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 3; axis++) {
            assert_near(found.items[i].velocity[axis], expected[i].velocity.at[axis],
                        expected[i].density < 200 ? 3e-4 : 1e-4);
            assert_near(found.items[i].position[axis], expected[i].position.at[axis], 5e-6);
        }
        assert_near(found.items[i].density, expected[i].density, 0.03);
        assert_near(found.items[i].pressure, expected[i].pressure, 30);
    }
    free(found.items);
}

// The second step has what the first has left: the surface, and the pressure that is to relax.
static void check_wcsph(plain_settings s) {
    static plain_particle water[COUNT];
    static shoal_particle given[COUNT];
    jumble(&s, water, given);
    shoal_sim *sim = start_with(&s, given);
    for (int step = 0; step < 2; step++) {
        run_steps(sim, 1);
        plain_wcsph_step(&s, water, COUNT);
        check_alike(sim, water);
    }
    shoal_destroy(sim);
}

static void wcsph_follows_its_equations(void **state) {
    (void)state;
    check_wcsph(usual);
}

static void wcsph_follows_them_in_one_pass(void **state) {
    (void)state;
    plain_settings s = usual;
    s.one_pass = true, s.step = 0.001, s.alpha = 0.1, s.noise = s.correction = 0;
    check_wcsph(s);
}

static void wcsph_follows_them_with_the_hydrostatic_balance(void **state) {
    (void)state;
    plain_settings s = usual;
    s.balance = 0.9;
    check_wcsph(s);
}

static void wcsph_follows_them_with_a_gas(void **state) {
    (void)state;
    plain_settings s = usual;
    s.step = 0.002, s.second = (plain_material){100, 0.01, 45, true};
    check_wcsph(s);
}

// The cube is pressed flat, so that shifting drives its lowest layer against the floor's clearance.
static particle_list step_of_pressed_water(double shifting) {
    static plain_particle water[COUNT];
    static shoal_particle given[COUNT];
    plain_settings s = usual;
    s.shifting = shifting;
    jumble(&s, water, given);
    for (size_t i = 0; i < COUNT; i++) {
        given[i].position[1] = fmax(0.5 * given[i].position[1], CLEARANCE);
    }
    shoal_sim *sim = start_with(&s, given);
    run_steps(sim, 1);
    const particle_list after = particles_of(sim);
    shoal_destroy(sim);
    return after;
}

static void a_shift_that_a_wall_stops_gives_no_speed(void **state) {
    (void)state;
    const particle_list shifted = step_of_pressed_water(1), still = step_of_pressed_water(1e-9);
    size_t stopped = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const shoal_particle *p = &shifted.items[i], *q = &still.items[i];
        for (int axis = 0; axis < 3; axis++) {
            assert_near(p->velocity[axis], q->velocity[axis], 1e-6);
        }
        assert_true(p->position[1] > CLEARANCE - 1e-6);
        stopped +=
            p->position[1] < CLEARANCE + 1e-6 && fabs(p->position[0] - q->position[0]) > 1e-4;
    }
    assert_true(stopped >= 10);
    free(shifted.items);
    free(still.items);
}

// Its pressures come from iterations, so the test is that they and the other terms moved the water.
static void check_dfsph(plain_material second) {
    plain_settings s = usual;
    s.second = second;
    s.weak = false, s.smoothing = 1.04, s.alpha = s.noise = 0;
    static plain_particle water[COUNT];
    static shoal_particle given[COUNT];
    jumble(&s, water, given);
    shoal_sim *sim = start_with(&s, given);
    run_steps(sim, 1);
    const particle_list after = particles_of(sim);
    double solved[COUNT], highest = 0;
    for (size_t i = 0; i < COUNT; i++) {
        solved[i] = after.items[i].pressure;
        highest = fmax(highest, solved[i]);
    }
    free(after.items);
    assert_true(highest > 10000);
    plain_dfsph_step(&s, water, COUNT, solved);
    check_alike(sim, water);
    shoal_destroy(sim);
}

static void dfsph_follows_its_equations_with_the_pressure_that_it_finds(void **state) {
    (void)state;
    check_dfsph((plain_material){0});
}

static void dfsph_follows_them_with_two_liquids(void **state) {
    (void)state;
    check_dfsph((plain_material){300, 0.01, 30, false});
}

// With the argument "mixtures", those.
int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wcsph_follows_its_equations),
        cmocka_unit_test(wcsph_follows_them_in_one_pass),
        cmocka_unit_test(a_shift_that_a_wall_stops_gives_no_speed),
        cmocka_unit_test(dfsph_follows_its_equations_with_the_pressure_that_it_finds),
    };
    const struct CMUnitTest mixtures[] = {
        cmocka_unit_test(wcsph_follows_them_with_the_hydrostatic_balance),
        cmocka_unit_test(wcsph_follows_them_with_a_gas),
        cmocka_unit_test(dfsph_follows_them_with_two_liquids),
    };
    return count > 1 && strcmp(arguments[1], "mixtures") == 0
               ? cmocka_run_group_tests(mixtures, NULL, NULL)
               : cmocka_run_group_tests(tests, NULL, NULL);
}
