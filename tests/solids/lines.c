// Mooring lines, with no water about.
#include "solids/histories.h"

#define WATCHED "probes: [{name: c, measure: position, of: it}, {name: t, measure: tension}]\n"
#define BOB "solids: {name: it, sphere: {center: [0, 0<, 0>], radius: 0.05}, motion: free, "

// The middle of the lowest ring that is drawn around the line.
static double lowest_point(shoal_sim *sim) {
    const size_t count = shoal_joints_surface(sim, NULL, 0);
    shoal_vertex *vertices = calloc(count, sizeof *vertices);
    shoal_joints_surface(sim, vertices, count);
    double lowest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        lowest = fmin(lowest, vertices[i].position[1]);
    }
    free(vertices);
    return lowest + 0.01;
}

#define CHAIN "diameter: 0.02, mass_per_length: 0.5"

// `a` is the catenary's parameter: its horizontal tension over its weight for each metre.
static void a_line_hangs_in_its_catenary(void **state) {
    (void)state;
    const double parameters[] = {0.7, 2, 10}, stiffnesses[] = {1e5, 1e12, 1e8};
    for (size_t i = 0; i < 3; i++) {
        const double a = parameters[i], sag = a * (cosh(1 / a) - 1);
        shoal_sim *sim = start(world_of(
            ROOM
            "joints: {kind: line, at: [[-1, 0<, 0>], [1, 0<, 0>]], length: %.9g, stiffness: %g, " CHAIN
            "}\n"
            "probes: {name: t, measure: tension}",
            2 * a * sinh(1 / a), stiffnesses[i]));
        run_until(sim, 0.5);
        const double tension = 0.5 * GRAVITY * (a + sag);
        assert_near(measured("sag", -lowest_point(sim) / sag - 1), 0, 0.03);
        assert_near(measured("least tension", column_of(sim, "t")->min / tension - 1), 0, 0.03);
        assert_near(measured("most tension", column_of(sim, "t")->max / tension - 1), 0, 0.03);
        shoal_destroy(sim);
    }
}

static void a_line_lies_on_the_floor_and_on_a_fixed_solid(void **state) {
    (void)state;
    const double a = 0.8, height = 1, hanging = sqrt(height * (height + 2 * a));
    const double reach = a * acosh(1 + height / a), floors[] = {-2, -1};
    for (size_t i = 0; i < 2; i++) {
        shoal_sim *sim = start(world_of(
            ROOM "solids: {box: {min: [-2, -3<, -1>], max: [2, %g<, 1>]}}\n"
                 "joints: {kind: line, at: [[%.9g, %g<, 0>], [1, %g<, 0>]], length: %.9g, " CHAIN
                 "}\n"
                 "probes: {name: t, measure: tension}",
            i ? floors[i] : -2.5, -reach, floors[i] + height + 0.01, floors[i] + 0.01,
            1 + hanging));
        run_until(sim, 0.5);
        const double tension = 0.5 * GRAVITY * (a + height);
        assert_near(lowest_point(sim), floors[i] + 0.01, 0.001);
        assert_near(measured("least tension", column_of(sim, "t")->min / tension - 1), 0, 0.03);
        assert_near(measured("most tension", column_of(sim, "t")->max / tension - 1), 0, 0.03);
        shoal_destroy(sim);
    }
}

static void a_bob_swings_and_bounces_on_its_line(void **state) {
    (void)state;
    const char *const ropes[] = {"mass_per_length: 0", "mass_per_length: 1e-3, stiffness: 1e10"};
    for (size_t i = 0; i < 2; i++) {
        record(
            world_of(
                ROOM WATCHED BOB
                "mass: 20, velocity: [0.1, 0<, 0>]}\ntime: {step: 0.001}\n"
                "joints: {kind: line, solids: it, at: [[0, 0<, 0>], [0, 0.25<, 0>]], diameter: 0.005, %s}",
                ropes[i]),
            1.6);
        assert_near(measured("period", period_of("c_x", 0) / (2 * PI * sqrt(0.25 / GRAVITY)) - 1),
                    0, 0.01);
        assert_near(summary_of("c_x", 1, 1.6).max / (0.1 * sqrt(0.25 / GRAVITY)), 1, 0.01);
        assert_near(summary_of("t", 1, 1.6).max / (20 * GRAVITY), 1, 0.01);
    }
    record(world_of(ROOM WATCHED BOB
                    "mass: 2}\njoints: {kind: line, solids: it, at: [[0, 0<, 0>], [0, 1<, 0>]], "
                    "length: 0.995, stiffness: 2000, mass_per_length: 0.03}"),
           0.4);
    const double period = 2 * PI * sqrt((2 + 0.03 / 3) * 0.995 / 2000);
    assert_near(measured("period", period_of("t", 2 * GRAVITY) / period - 1), 0, 0.01);
}

// It falls by 0.2 m before the line is taut.
static void a_line_snaps_with_the_force_of_its_stiffness_and_gives_no_energy(void **state) {
    (void)state;
    const struct {
        double mass, stiffness, mass_per_length;
        bool is_resolved;
    } cases[] = {{2, 2e3, 1e-3, true},
                 {2, 1e5, 1e-3, true},
                 {2, 1e10, 0.01, false},
                 {0.001, 1e6, 1e-5, false},
                 {0.01, 1e8, 0.05, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        record(
            world_of(
                ROOM WATCHED BOB
                "mass: %g}\njoints: {kind: line, solids: it, at: [[0, 0<, 0>], [0.01, 0.8<, 0>]], "
                "length: 1, stiffness: %g, mass_per_length: %g}",
                cases[i].mass, cases[i].stiffness, cases[i].mass_per_length),
            0.5);
        const double weight = cases[i].mass * GRAVITY;
        const double peak = weight * (1 + sqrt(1 + 2 * cases[i].stiffness * 0.2 / weight));
        if (cases[i].is_resolved) {
            assert_near(measured("peak", summary_of("t", 0, 1).max / peak - 1), 0, 0.05);
        }
        assert_between(summary_of("c_y", 0, 1).min, -0.201 - 1.01 * peak / cases[i].stiffness,
                       -0.199);
        assert_between(measured("rebound", summary_of("c_y", 0.21, 1).max), -0.201, 0);
    }
}

// Its far end is on a sled that has next to no mass.
static void the_floor_rubs_on_a_line_that_is_dragged(void **state) {
    (void)state;
    record(
        world_of(
            ROOM
            "solids:\n- {box: {min: [-2, -1<, -1>], max: [2, -0.01<, 1>]}, friction: 0.3}\n"
            "- {name: tug, sphere: {center: [0.1, 0<, 0>], radius: 0.1}, motion: {velocity: [0.1, 0<, 0>]}}\n"
            "- {name: sled, sphere: {center: [-1, 0<, 0>], radius: 0.01}, motion: free, mass: 0.001}\n"
            "joints: {kind: line, solids: [tug, sled], at: [[0, 0<, 0>], [-1, 0<, 0>]], stiffness: 1e4, damping: 50, " CHAIN
            "}\n"
            "probes: {name: t, measure: tension}\ntime: {step: 0.001}"),
        0.5);
    assert_near(summary_of("t", 0.4, 0.5).mean / (0.3 * 0.5 * GRAVITY), 1, 0.02);
}

// Its first nodes are nearer to the floor than it is thick. A spring lifts by twice the weight.
static void a_thick_line_of_short_pieces_holds_to_its_anchor_on_the_floor(void **state) {
    (void)state;
    const double depths[] = {0, 0.002, -0.002};
    for (size_t i = 0; i < 3; i++) {
        record(
            world_of(
                ROOM
                "probes: [{name: c, measure: position, of: it}, {name: t, measure: tension, of: rope}]\n"
                "solids:\n- {name: it, sphere: {center: [0, 0<, 0>], radius: 0.05}, motion: free, mass: 2}\n"
                "- {box: {min: [-1, -1<, -1>], max: [1, %g<, 1>]}}\ntime: {step: 0.001}\njoints:\n"
                "- {name: rope, kind: line, solids: it, at: [[0, -0.05<, 0>], [0, -0.1<, 0>]], diameter: 0.016}\n"
                "- {kind: spring, solids: it, at: [[0, 0<, 0>], [0, 1<, 0>]], length: 0, stiffness: %g}",
                depths[i] - 0.1, 4 * GRAVITY),
            0.3);
        assert_near(summary_of("t", 0.2, 0.3).mean / (2 * GRAVITY), 1, 0.01);
        assert_near(summary_of("c_y", 0, 0.3).max, 0, 1e-4);
    }
}

// An argument of 3 takes the tests to 3-D.
int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_hangs_in_its_catenary),
        cmocka_unit_test(a_line_lies_on_the_floor_and_on_a_fixed_solid),
        cmocka_unit_test(a_bob_swings_and_bounces_on_its_line),
        cmocka_unit_test(a_line_snaps_with_the_force_of_its_stiffness_and_gives_no_energy),
        cmocka_unit_test(the_floor_rubs_on_a_line_that_is_dragged),
        cmocka_unit_test(a_thick_line_of_short_pieces_holds_to_its_anchor_on_the_floor),
    };
    return run_without_water(tests, sizeof tests / sizeof *tests, argc, argv);
}
