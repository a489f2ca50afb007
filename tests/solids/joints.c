// Hinges, sliders, ball joints and springs, with no water about.
#include "solids/histories.h"

#define WATCHED                                                                                    \
    "probes: [{name: c, measure: position, of: it}, {name: a, measure: orientation, of: it},"      \
    " {name: t, measure: tension, of: j}]\n"
// 0.4 m long, from the origin along x.
#define BAR "box: {min: [0, -0.01<, -0.01>], max: [0.4, 0.01<, 0.01>]}, motion: free, mass: 2"
#define CUBE "box: {min: [-0.1, -0.1<, -0.1>], max: [0.1, 0.1<, 0.1>]}, motion: free, mass: 2"
#define WEIGHTLESS "gravity: [0, 0<, 0>]\n"
#define ORIGIN "[0, 0<, 0>]"

static const double bar_inertia = 2 * (0.4 * 0.4 / 3 + 0.02 * 0.02 / 12); // about the origin

static void assert_period(const char *what, double found, double expected) {
    assert_near(measured(what, found / expected - 1), 0, 0.01);
}

static void pendulums_keep_their_periods_and_their_swing(void **state) {
    (void)state;
    const char *const kinds[] = {"hinge", "ball"};
    for (size_t i = 0; i < 2; i++) {
        record(world_of(ROOM WATCHED "solids: {name: it, " BAR "}\n"
                                     "joints: {name: j, kind: %s, solids: it, at: " ORIGIN "}",
                        kinds[i]),
               1.7);
        const double from_level = 1.18034; // 2 K(1/2) / pi
        assert_period("a bar from level", period_of("a_z", -90),
                      from_level * 2 * PI * sqrt(bar_inertia / (2 * GRAVITY * 0.2)));
        assert_near(summary_of("c_y", 1, 1.5).max, 0, 1e-4);
        assert_near(summary_of("t", 0, 1.7).max / (2.5 * 2 * GRAVITY), 1, 0.005);
    }
    record(world_of(ROOM WATCHED
                    "solids: {name: it, sphere: {center: [0, -0.25<, 0>], radius: 0.002},"
                    " motion: free, angular_velocity: 10}\ntime: {step: 0.001}\n"
                    "joints: {name: j, kind: hinge, solids: it, at: " ORIGIN "}"),
           1.6);
    assert_period("a tiny bob", period_of("a_z", 0), 2 * PI * sqrt(0.25 / GRAVITY));
    assert_near(summary_of("a_z", 1, 1.6).max, 10 * sqrt(0.25 / GRAVITY), 0.005);
}

static void springs_keep_their_periods_however_stiff(void **state) {
    (void)state;
    const double stiffnesses[] = {200, 2e4, 2e6};
    for (size_t i = 0; i < 3; i++) {
        const double k = stiffnesses[i], period = 2 * PI * sqrt(2 / k);
        record(world_of(ROOM WATCHED "solids: {name: it, " CUBE
                                     "}\njoints: {name: j, kind: spring, "
                                     "solids: it, at: [[0, 0.1<, 0>], [0, 1<, 0>]], stiffness: %g}",
                        k),
               2 * period);
        assert_period("a spring", period_of("t", 2 * GRAVITY), period);
        assert_near(summary_of("t", period, 2 * period).max / (4 * GRAVITY), 1, 0.01);
    }
    record(world_of(ROOM WATCHED
                    "time: {step: 0.01}\nsolids: {name: it, " CUBE "}\njoints: {name: j, "
                    "kind: spring, solids: it, at: [[0, 0.1<, 0>], [0, 1<, 0>]], stiffness: 1e12}"),
           0.2);
    assert_near(value_at("t", 0.2) / (2 * GRAVITY), 1, 0.001);
}

static void sprung_joints_ring_down_as_their_damping_says(void **state) {
    (void)state;
    const double frequency = 15, ratio = 0.1,
                 period = 2 * PI / (frequency * sqrt(1 - ratio * ratio));
    const struct {
        const char *joint, *start, *column;
        double inertia;
    } cases[] = {{"hinge", "angular_velocity: 100", "a_z", bar_inertia},
                 {"ball", "angular_velocity: 100", "a_z", bar_inertia},
                 {"slider, axis: [1, 1<, 0>]", "velocity: [1, 1<, 0>]", "c_y", 2}};
    for (size_t i = 0; i < 3; i++) {
        const double m = cases[i].inertia;
        record(world_of(ROOM WATCHED WEIGHTLESS
                        "solids: {name: it, " BAR ", %s}\njoints: {name: j, kind: %s, "
                        "solids: it, at: " ORIGIN ", stiffness: %g, damping: %g}",
                        cases[i].start, cases[i].joint, m * frequency * frequency,
                        2 * ratio * m * frequency),
               1.6 * period);
        assert_period("a sprung joint", period_of(cases[i].column, 0), period);
        assert_near(summary_of(cases[i].column, period, 9).max /
                        summary_of(cases[i].column, 0, period).max,
                    exp(-ratio * frequency * period), 0.002);
    }
    record(world_of(ROOM WATCHED
                    "solids: {name: it, " CUBE "}\n"
                    "joints: {name: j, kind: slider, solids: it, axis: [0, 1<, 0>], damping: 1e5}"),
           0.1);
    assert_near(rate_at("c_y", 0.05) / (-2 * GRAVITY / 1e5), 1, 0.001);
}

static void limits_stop_a_joint_and_let_it_go(void **state) {
    (void)state;
    const char *const stops[] = {"hinge, limits: [-30, 10]",
                                 "hinge, axis: [0, 0, -1], limits: [-10, 30]", "ball, cone: 30"};
    for (size_t i = 0; i < 3; i++) {
        record(world_of(ROOM WATCHED "solids: {name: it, " BAR ", angular_velocity: 400}\n"
                                     "joints: {name: j, solids: it, at: " ORIGIN ", kind: %s}",
                        stops[i]),
               0.6);
        assert_near(summary_of("a_z", 0, 1).max, i < 2 ? 10 : 30, 0.01);
        assert_near(summary_of("a_z", 0, 1).min, -30, 0.01);
        assert_near(value_at("a_z", 0.6), -30, 0.01);
    }
    record(world_of(ROOM WATCHED "solids: {name: it, " BAR
                                 "}\njoints: {name: j, kind: slider, solids: it,"
                                 " at: " ORIGIN ", axis: [3, -4<, 0>], limits: [0, 0.25]}"),
           0.4);
    assert_near(value_at("c_x", 0.2), 0.2 + 0.6 * 0.8 * GRAVITY * 0.02, 1e-5);
    assert_near(value_at("c_y", 0.4), -0.2, 1e-5);
    assert_near(value_at("a_z", 0.4), 0, 1e-3);
}

// The hinges are listed out of order, and each twice.
// The second solid cannot turn, so both cones stop the same turn of the bar, and the narrower
// counts.
static void a_limit_takes_over_from_one_that_nearly_repeats_it(void **state) {
    (void)state;
    const double tilts[] = {0, 0.002, 0.02, -0.02};
    for (size_t i = 0; i < sizeof tilts / sizeof *tilts; i++) {
        record(
            world_of(
                ROOM WATCHED
                "solids:\n- {name: it, " BAR "}\n"
                "- {name: b, sphere: {center: [0.5, 0<, 0>], radius: 0.05}, motion: free, mass: 20, lock: [rx, ry, rz]}\n"
                "joints:\n- {name: j, kind: ball, solids: it, at: " ORIGIN ", cone: 19.99}\n"
                "- {kind: ball, solids: [b, it], at: [0.4, 0<, 0>], cone: 20, axis: [1, 0<, %g>]}",
                tilts[i]),
            0.4);
        assert_near(summary_of("a_z", 0.25, 0.4).min, -19.99, 0.02);
        assert_near(summary_of("a_z", 0.25, 0.4).max, -19.99, 0.02);
    }
}

// The locks alone keep it in its plane, and which of them the ball repeats changes as it swings.
static void a_pendulum_that_is_locked_in_its_plane_swings_as_on_a_hinge(void **state) {
    (void)state;
    const char *const kinds[] = {"hinge", "ball"};
    double angles[2];
    for (size_t i = 0; i < 2; i++) {
        record(world_of(ROOM WATCHED
                        "solids: {name: it, " BAR "%s}\n"
                        "joints: {name: j, kind: %s, solids: it, at: [0, 0.002<, 0.05>]}",
                        i ? ", lock: [z, rx, ry]" : "", kinds[i]),
               1.7);
        angles[i] = value_at("a_z", 1.69);
    }
    assert_near(angles[1], angles[0], 0.05);
}

static void a_chain_with_a_heavy_end_holds_together_and_keeps_its_energy(void **state) {
    (void)state;
    enum { LINKS = 6 };
    const double heavy = 1000;
    text yaml = {0};
    text_printf(&yaml, "solids:\n");
    for (int i = 0; i < LINKS; i++) {
        text_printf(
            &yaml,
            "- {name: l%d, box: {min: [%g, -0.01<, -0.01>], max: [%g, 0.01<, 0.01>]}, motion: free, mass: %g}\n",
            i, 0.1 * i, 0.1 * i + 0.1, i + 1 < LINKS ? 1 : heavy);
    }
    text_printf(&yaml, "joints:\n- {kind: hinge, solids: l0, at: " ORIGIN "}\n");
    for (int n = 0; n < 2 * (LINKS - 1); n++) {
        const int i = 1 + 3 * n % (LINKS - 1);
        text_printf(&yaml, "- {kind: hinge, solids: [l%d, l%d], at: [%g, 0<, %g>]}\n", i, i - 1,
                    0.1 * i, 0.002 * n);
    }
    shoal_sim *sim = start(world_of(ROOM "%s", yaml.data));
    text_free(&yaml);
    double highest = -1;
    for (int look = 1; look <= 100; look++) {
        run_until(sim, 0.01 * look);
        for (size_t i = 1; i < LINKS; i++) {
            const vec3 pin = vec3_make(0.1 * (double)i, 0, 0);
            assert_between(
                vec3_length(vec3_sub(carried_by(sim, i, pin), carried_by(sim, i - 1, pin))), 0,
                1e-5);
        }
        highest = look > 50 ? fmax(highest, center_of(sim, LINKS - 1).y) : highest;
    }
    assert_near(highest, 0, 0.01);
    shoal_destroy(sim);
}

static void a_driven_crank_moves_its_piston(void **state) {
    (void)state;
    record(
        world_of(
            ROOM WATCHED
            "solids:\n- {name: rod, " BAR "}\n"
            "- {name: crank, sphere: {center: [-0.1, 0<, 0>], radius: 0.12}, motion: {spin: {period: 0.5}}}\n"
            "- {name: it, sphere: {center: [0.4, 0<, 0>], radius: 0.05}, motion: free, mass: 5}\njoints:\n"
            "- {kind: hinge, solids: [crank, rod], at: " ORIGIN "}\n"
            "- {kind: hinge, solids: [rod, it], at: [0.4, 0<, 0>]}\n"
            "- {name: j, kind: slider, solids: it, axis: [1, 0<, 0>]}"),
        0.6);
    for (int look = 1; look < 12; look++) {
        const double angle = 2 * PI * 0.05 * look / 0.5;
        assert_near(value_at("c_x", 0.05 * look),
                    0.1 * (cos(angle) - 1) + sqrt(0.16 - pow(0.1 * sin(angle), 2)), 1e-4);
    }
}

// It is wider than the room, whose side walls it cannot move toward.
static void a_flap_on_the_floor_falls_flat(void **state) {
    (void)state;
    record(world_of(ROOM WATCHED
                    "solids: {name: it, box: {min: [-0.02, -2<, -1.1>], max: [0.02, -1.6<, 1.1>]},"
                    " motion: free, angular_velocity: -60}\n"
                    "joints: {name: j, kind: hinge, solids: it, at: [0, -2<, 0>]}"),
           0.9);
    assert_between(value_at("a_z", 0.9), -88, -84);
    assert_near(rate_at("a_z", 0.85), 0, 0.5);
}

static void a_cart_rolls_on_its_wheels(void **state) {
    (void)state;
#define WHEEL(x)                                                                                   \
    "sphere: {center: [" #x ", -1.9<, 0>], radius: 0.1}, motion: free, mass: 1, inertia: 0.01}\n"
    record(
        world_of(
            ROOM WATCHED
            "gravity: [2, -10<, 0>]\nsolids:\n- {name: a, " WHEEL(-0.2) "- {name: b, " WHEEL(
                0.2) "- {name: it, box: {min: [-0.2, -1.92<, -0.1>], max: [0.2, -1.8<, 0.1>]}, motion: free, mass: 6, lock: rx}\n"
                     "joints: [{name: j, kind: hinge, solids: [a, it], at: [-0.2, -1.9<, 0>]},"
                     " {kind: hinge, solids: [b, it], at: [0.2, -1.9<, 0>]}]"),
        0.5);
    assert_near(value_at("c_x", 0.5) / (2 * 0.8 * 0.125), 1, 0.01);
    assert_near(value_at("c_y", 0.5), -1.86, 5e-4);
}

static void a_heavy_solid_lands_squarely_on_the_light_foot_that_is_welded_to_it(void **state) {
    (void)state;
    record(
        world_of(
            ROOM WATCHED
            "solids:\n- {name: foot, box: {min: [0, -1.8<, -0.1>], max: [0.4, -1.75<, 0.1>]}, motion: free, mass: 1}\n"
            "- {name: it, box: {min: [0, -1.75<, -0.1>], max: [0.05, -1.5<, 0.1>]}, motion: free, mass: 100}\n"
            "joints: {name: j, kind: hinge, solids: [foot, it], at: [0.02, -1.75<, 0>], limits: [0, 0]}"),
        0.35);
    assert_near(summary_of("a_z", 0, 1).max, 0, 0.2);
    assert_near(summary_of("c_y", 0, 1).min, -1.825, 2e-4);
    assert_near(value_at("t", 0.35) / (100 * GRAVITY), 1, 0.01);
}

static void a_heavy_top_precesses_on_its_ball_joint(void **state) {
    (void)state;
    if (dimensions == 2) {
        skip();
    }
    const double spin = 100, rate = 2 * GRAVITY * 0.1 / (0.02 * spin);
    record(
        world_of(
            ROOM WATCHED
            "solids: {name: it, sphere: {center: [0.1, 0, 0], radius: 0.05}, motion: free, mass: 2,"
            " inertia: [0.02, 0.012, 0.012], angular_velocity: [%g, %g, 0]}\n"
            "joints: {name: j, kind: ball, solids: it, at: [0, 0, 0]}",
            spin * 180 / PI, rate * 180 / PI),
        0.8);
    assert_near(atan2(-value_at("c_z", 0.8), value_at("c_x", 0.8)) / (0.8 * rate), 1, 0.005);
    assert_near(summary_of("c_y", 0, 1).min, 0, 1e-4);
}

static void a_mechanism_resumes_with_the_same_bits(void **state) {
    (void)state;
    assert_resumes(
        world_of(
            ROOM WATCHED
            "solids:\n- {name: it, " BAR ", angular_velocity: 2000}\n"
            "- {name: b, sphere: {center: [0.6, 0<, 0>], radius: 0.05}, motion: free, lock: [ry, rz], restitution: 0.5}\n"
            "- {box: {min: [0, -1<, -1>], max: [2, -0.45<, 1>]}}\njoints:\n"
            "- {name: j, kind: hinge, solids: it, at: " ORIGIN
            ", stiffness: 0.2, damping: 0.01, limits: [0, 400]}\n"
            "- {kind: spring, solids: [it, b], at: [[0.4, 0<, 0>], [0.6, 0<, 0>]], stiffness: 5, damping: 0.1}\n"
            "- {kind: line, solids: b, at: [[0.6, 0<, 0>], [1, -0.45<, 0>]], length: 1.2, stiffness: 1000}"),
        300);
}

static void a_scene_without_particles_takes_the_callers_controls(void **state) {
    (void)state;
    shoal_sim *sim = start(world_of(
        ROOM "solids: [{name: it, " BAR
             "}, {name: b, sphere: {center: [0.4, -0.3<, 0>], radius: 0.05}, motion: free}]\n"
             "joints: [{kind: hinge, solids: it, at: " ORIGIN
             ", damping: 2}, {kind: slider, solids: [b, it], axis: [1, 0<, 0>], stiffness: 1e4}]"));
    assert_refused(shoal_pour(sim,
                              &(shoal_pour_desc){.direction = {0, -1}, .radius = 0.1, .speed = 1},
                              &last_error),
                   "no fluid or flock");
    assert_ok(shoal_drive(sim, 0, &(shoal_drive_desc){.velocity = {0, 1}}, &last_error));
    run_until(sim, 0.2);
    assert_near(center_of(sim, 1).y - center_of(sim, 0).y, -0.3, 1e-4);
    assert_near(center_of(sim, 0).y, shoal_state_of(sim)->time, 1e-5);
    assert_ok(shoal_drive(sim, 0, NULL, &last_error));
    assert_ok(shoal_set(sim, "gravity", dimensions == 2 ? "[0, 0]" : "[0, 0, 0]", &last_error));
    run_until(sim, 0.8);
    assert_near(vec3_length(carried_by(sim, 0, vec3_make(0, 0, 0))), 0, 1e-5);
    assert_between(vec3_length(velocity_of(sim, 0)), 0, 1);
    const uint64_t moved = hash_of(sim);
    assert_ok(shoal_reset(sim, NULL, &last_error));
    assert_int_not_equal(hash_of(sim), moved);
    shoal_destroy(sim);
}

static void mistakes_are_refused_by_name(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"{kind: hinge, solids: it}", "needs 'at' with one point"},
        {"{kind: hinge, solids: iy}", "did you mean 'it'"},
        {"{kind: hinge, solids: [it, it]}", "to itself"},
        {"{kind: ball, solids: post}", "needs a solid with 'motion: free'"},
        {"{kind: ball}", "needs 'solids'"},
        {"{kind: slider, solids: it}", "needs the key 'axis'"},
        {"{kind: slider, solids: it, axis: [1, 0, 0], limits: [1, 2]}", "at most 0"},
        {"{kind: spring, solids: it}", "two points"},
    };
    shoal_scene *scene =
        world_of(ROOM "solids: [{name: it, " CUBE
                      "}, {name: post, sphere: {center: [1, 1<, 0>], radius: 0.1}}]");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(shoal_scene_set(scene, "joints", cases[i][0], &last_error), cases[i][1]);
    }
    shoal_scene_destroy(scene);
}

static void doubtful_points_get_a_warning(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"line, at: [[0, -1<, 0>], [0, -0.1<, 0>]]", "in the order of 'solids'"},
        {"spring, stiffness: 1, at: [[0, 1<, 0>], [0, 0<, 0>]]", "in the order of 'solids'"},
        {"hinge, at: [1500, 0<, 0>]", "far outside the domain"},
        {"line, at: [[0, -0.1<, 0>], [0, -1000<, 0>]]", "far outside the domain"},
        {"line, at: [[0, -0.1<, 0>], [3, -2<, 0>]]", "beyond a wall"},
        {"line, at: [[0, -0.1<, 0>], [0, -2<, 0>]], diameter: 4", "it is in metres"},
        {"line, at: [[0, -0.3<, 0>], [0, -2<, 0>]]", NULL},
        {"hinge, at: [0, 5<, 0>]", NULL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        shoal_scene *scene = world_of(
            ROOM "solids: {name: it, " CUBE "}\njoints: {solids: it, kind: %s}", cases[i][0]);
        if (cases[i][1]) {
            assert_contains(shoal_scene_warning_at(scene, 0), cases[i][1]);
        } else {
            assert_null(shoal_scene_warning_at(scene, 0));
        }
        shoal_scene_destroy(scene);
    }
}

static void a_start_against_a_lock_gets_a_warning(void **state) {
    (void)state;
    shoal_scene *scene = world_of(
        ROOM "solids: {" CUBE ", lock: [x, rz], velocity: [0, 1<, 0>], angular_velocity: 5}");
    assert_contains(shoal_scene_warning_at(scene, 0), "angular_velocity: its z has no effect");
    assert_null(shoal_scene_warning_at(scene, 1));
    shoal_scene_destroy(scene);
}

// An argument of 3 takes the tests to 3-D.
int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pendulums_keep_their_periods_and_their_swing),
        cmocka_unit_test(springs_keep_their_periods_however_stiff),
        cmocka_unit_test(sprung_joints_ring_down_as_their_damping_says),
        cmocka_unit_test(limits_stop_a_joint_and_let_it_go),
        cmocka_unit_test(a_limit_takes_over_from_one_that_nearly_repeats_it),
        cmocka_unit_test(a_pendulum_that_is_locked_in_its_plane_swings_as_on_a_hinge),
        cmocka_unit_test(a_chain_with_a_heavy_end_holds_together_and_keeps_its_energy),
        cmocka_unit_test(a_driven_crank_moves_its_piston),
        cmocka_unit_test(a_flap_on_the_floor_falls_flat),
        cmocka_unit_test(a_cart_rolls_on_its_wheels),
        cmocka_unit_test(a_heavy_solid_lands_squarely_on_the_light_foot_that_is_welded_to_it),
        cmocka_unit_test(a_heavy_top_precesses_on_its_ball_joint),
        cmocka_unit_test(a_mechanism_resumes_with_the_same_bits),
        cmocka_unit_test(a_scene_without_particles_takes_the_callers_controls),
        cmocka_unit_test(mistakes_are_refused_by_name),
        cmocka_unit_test(doubtful_points_get_a_warning),
        cmocka_unit_test(a_start_against_a_lock_gets_a_warning),
    };
    return run_without_water(tests, sizeof tests / sizeof *tests, argc, argv);
}
