// Viscous stresses, against flows that theory solves.
#include "support/running.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drum_that_turns_with_its_fluid_feels_no_torque),
        cmocka_unit_test(both_cylinders_of_a_viscometer_feel_the_same_torque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
