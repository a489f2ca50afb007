// Water under fixed and moved solids, and in a tank that moves.
#include "solids/worlds.h"

static void a_piston_raises_the_water_and_feels_its_weight(void **state) {
    (void)state;
    scratch_file("push.csv", BYTES("time,x\n0,0\n0.4,0.01\n1.2,0.09\n1.6,0.1\n"));
    shoal_sim *sim = start(tank_of(
        0.5, 0.18,
        "output: {average_from: 1.7}\nsolids: [{name: piston, motion: {file: push.csv},\n"
        "  box: {min: [-0.2, -0.1<, -0.3>], max: [0.1, 0.5<, 0.3>]}}]\n"
        "probes: [{name: f, measure: force, of: piston}, {name: m, measure: torque, of: piston},\n"
        "  {name: p, measure: pressure, at: [0.1, 0.04<, 0>], moves_with: piston}]"));
    run_until(sim, 2.4);
    const water_summary w = water_of(sim);
    const double depth = 0.18 * 0.4 / 0.3,
                 force = WATER * GRAVITY * depth * depth / 2 * tank_width();
    assert_between(w.min.x, 0.2, 0.2 + SPACING);
    assert_near(2 * w.center.y, depth, SPACING / 2);
    assert_near(column_of(sim, "p")->mean / (WATER * GRAVITY * (depth - 0.04)), 1, 0.08);
    assert_near(measured("dam force over theory", -column_of(sim, "f_x")->mean / force), 1, 0.1);
    assert_near(column_of(sim, "m_z")->mean / column_of(sim, "f_x")->mean, 0.2 - depth / 3,
                SPACING);
    shoal_destroy(sim);
}

static void water_stays_level_in_a_tank_that_tilts(void **state) {
    (void)state;
    shoal_scene *scene =
        tank_of(0.4, 0.12,
                "probes: [{name: low, measure: height, at: [0.06, 0<, 0>], moves_with: domain},\n"
                "  {name: high, measure: height, at: [0.34, 0<, 0>], moves_with: domain}]");
    shoal_sim *sim =
        start(with(scene, "domain.motion={roll: {degrees: 15, period: 8, about: [0.2, 0%s]}}",
                   dimensions == 3 ? ", 0" : ""));
    run_until(sim, 2);
    const double rise = 0.28 * sin(15 * PI / 180);
    assert_near(carried_by(sim, 0, vec3_make(0.34, 0, 0)).y, rise / 2, 1e-4);
    assert_near(column_of(sim, "low")->last - column_of(sim, "high")->last, rise, 0.75 * SPACING);
    shoal_destroy(sim);
}

// In linear theory a share of the water moves as a mass on a spring. Shaken by A sin(w t) at its
// own frequency, that swings by -(A w t / 2) cos(w t).
static void a_shaken_tank_resonates_at_the_period_of_theory(void **state) {
    (void)state;
    const double length = 0.4, depth = 0.16, k = PI / length, amplitude = 0.002;
    const double frequency = sqrt(GRAVITY * k * tanh(k * depth)), period = 2 * PI / frequency;
    shoal_scene *scene = tank_of(length, depth, "time: {end: 2}");
    shoal_sim *sim =
        start(with(scene, "domain.motion={oscillate: {amplitude: [%g, 0%s], period: %g}}",
                   amplitude, dimensions == 3 ? ", 0" : "", period));
    run_until(sim, 2 * period);
    const double sloshing_share = 8 * tanh(k * depth) / (PI * PI * k * depth);
    const double swing = sloshing_share * amplitude * frequency * period;
    assert_near(measured("slosh over theory", (length / 2 - water_of(sim).center.x) / swing), 1,
                0.25);
    shoal_destroy(sim);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piston_raises_the_water_and_feels_its_weight),
        cmocka_unit_test(water_stays_level_in_a_tank_that_tilts),
        cmocka_unit_test(a_shaken_tank_resonates_at_the_period_of_theory),
    };
    return run_with_each_solver(tests, sizeof tests / sizeof *tests, argc, argv);
}
