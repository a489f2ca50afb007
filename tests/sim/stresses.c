// Viscous and eddy stresses, against flows that theory solves.
#include "support/running.h"

#include <stdlib.h>

static const double pi = 3.14159265358979323846;

// Syrup in a cup of 0.2 m radius, in which something turns once in 2 s.
static shoal_sim *stirred(const char *solids_and_probes) {
    shoal_sim *sim = start(scene_of(
        "dimensions: 2\ngravity: [0, 0]\noutput: {average_from: 1}\n"
        "fluid: {spacing: 0.01, kinematic_viscosity: 0.03, fill: {inside: cup}}\n"
        "solids:\n- {name: cup, container: true, walls: no-slip, sphere: {center: [0, 0], radius: 0.2}%s",
        solids_and_probes));
    run_until(sim, 1.3);
    return sim;
}

// Taylor and Couette's, on a cylinder of 0.1 m radius.
static const double couette_torque = 4 * pi * 30 * pi * 0.01 * 0.04 / (0.04 - 0.01);

static void a_drum_that_turns_with_its_fluid_feels_no_torque(void **state) {
    (void)state;
    shoal_sim *sim = stirred(", motion: {spin: {period: 2}}}\n"
                             "probes: [{name: t, measure: torque, of: cup}]");
    const double of_half_the_stress = 2 * 30 * pi * pi * 0.04; // 2 mu omega times its area
    assert_near(column_of(sim, "t_z")->mean / of_half_the_stress, 0, 0.03);
    shoal_destroy(sim);
}

static void both_cylinders_of_a_viscometer_feel_the_same_torque(void **state) {
    (void)state;
    shoal_sim *sim = stirred(
        "}\n- {name: bob, walls: no-slip, sphere: {center: [0, 0], radius: 0.1}, motion: {spin: {period: 2}}}\n"
        "probes: [{name: inner, measure: torque, of: bob}, {name: outer, measure: torque, of: cup}]");
    const double inner = column_of(sim, "inner_z")->mean, outer = column_of(sim, "outer_z")->mean;
    assert_near(-inner / couette_torque, 1, 0.05);
    assert_near(-inner / outer, 1, 0.02);
    shoal_destroy(sim);
}

enum { SIDE = 24, LAYERS = 8 };

// The rate at which eddies take energy from each kilogram, in the first step. The fluid fills a
// periodic box of 1 m with so many waves of shear along x and y, or with none is a square that
// spins.
static double dissipation(const char *solver, int dimensions, const int waves[2]) {
    const particle_list fluid = {calloc((size_t)SIDE * SIDE * LAYERS, sizeof(shoal_particle)),
                                 (size_t)SIDE * SIDE * (dimensions == 3 ? LAYERS : 1)};
    const double k = hypot(waves[0], waves[1]), step = 1e-3;
    for (int i = 0; i < (int)fluid.count; i++) {
        const int column = i % SIDE, row = i / SIDE % SIDE, layer = i / SIDE / SIDE;
        const double x = (column + 0.5) / SIDE, y = (row + 0.5) / SIDE;
        const double speed = sin(2 * pi * (waves[0] * x + waves[1] * y));
        fluid.items[i] = (shoal_particle){.position = {x, y, (layer + 0.5) / SIDE},
                                          .velocity = {(float)(k > 0 ? speed * waves[1] / k : -y),
                                                       (float)(k > 0 ? -speed * waves[0] / k : x)}};
    }
    double energy[2];
    for (int on = 0; on < 2; on++) {
        shoal_sim *sim = start(scene_of(
            "dimensions: %d\ngravity: [0, 0%s]\ntime: {step: %g}\ndomain: {max: [1, 1%s], boundary: %s}\n"
            "fluid: {solver: %s, spacing: %.17g, turbulence: %s, fill: {file: %s}}\n",
            dimensions, dimensions == 3 ? ", 0" : "", step,
            dimensions == 3 ? ", 0.33333333333" : "", k > 0 ? "periodic" : "unbounded", solver,
            1.0 / SIDE, on ? "smagorinsky" : "none", particle_file(fluid, dimensions)));
        run_steps(sim, 1);
        const particle_list after = particles_of(sim);
        energy[on] = 0;
        for (const shoal_particle *p = after.items; p < after.items + after.count; p++) {
            energy[on] += (pow(p->velocity[0], 2) + pow(p->velocity[1], 2)) / 2;
        }
        free(after.items);
        shoal_destroy(sim);
    }
    free(fluid.items);
    return (energy[0] - energy[1]) / (double)fluid.count / step;
}

// (C spacing)^2 |S|^3, where the mean of |cos|^3 is 4 / (3 pi). The kernel smooths the wave, which
// leaves up to 7% less along an axis and twice that on the shorter wave.
static void eddies_take_smagorinskys_energy_from_shear_and_none_from_rotation(void **state) {
    (void)state;
    const double along_an_axis = pow(0.12 / SIDE, 2) * pow(2 * pi, 3) * 4 / (3 * pi);
    const double across = along_an_axis * pow(2, 1.5);
    for (int run = 0; run < 4; run++) {
        const char *solver = run % 2 ? "dfsph" : "wcsph";
        const int dimensions = 2 + run / 2;
        assert_between(dissipation(solver, dimensions, (int[]){0, 1}) / along_an_axis, 0.92, 1);
        assert_between(dissipation(solver, dimensions, (int[]){1, 1}) / across, 0.86, 1);
        assert_near(dissipation(solver, dimensions, (int[]){0, 0}) / along_an_axis, 0, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drum_that_turns_with_its_fluid_feels_no_torque),
        cmocka_unit_test(both_cylinders_of_a_viscometer_feel_the_same_torque),
        cmocka_unit_test(eddies_take_smagorinskys_energy_from_shear_and_none_from_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
