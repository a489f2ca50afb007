// Free solids in water.
#include "geometry/solids.h"
#include "simulation/simulation.h"
#include "solids/worlds.h"

static const double raft_length = 0.24, raft_height = 0.12;

static double raft_area(void) {
    return raft_length * (dimensions == 3 ? 0.2 : 1);
}

// Half under water at the start.
static shoal_scene *raft_in_a_tank(double density) {
    return tank_of(
        0.48, 0.2,
        "output: {average_from: 1.2, probe_every: 0.02}\nsolids: [{name: raft, motion: free, density: %g,\n"
        "  box: {min: [0.12, 0.14<, -0.1>], max: [0.36, 0.26<, 0.1>]}}]\n"
        "probes: [{name: c, measure: position, of: raft}, {name: f, measure: force, of: raft}]",
        density);
}

// In spacings. The level follows from the water's volume and Archimedes' displacement.
static double draft_error(shoal_sim *sim, double density) {
    const double draft = raft_height * density / WATER;
    const double volume = (double)shoal_state_of(sim)->fluid * pow(SPACING, dimensions);
    const double level = (volume + draft * raft_area()) / (0.48 * tank_width());
    return (level - (column_of(sim, "c_y")->mean - raft_height / 2) - draft) / SPACING;
}

static void a_box_floats_at_the_draft_of_archimedes(void **state) {
    (void)state;
    const double densities[] = {300, 500, 800};
    for (size_t i = 0; i < 3; i++) {
        shoal_sim *sim = start(raft_in_a_tank(densities[i]));
        run_until(sim, 2.6);
        assert_near(measured("draft error in spacings", draft_error(sim, densities[i])), 0, 0.5);
        const double weight = densities[i] * GRAVITY * raft_area() * raft_height;
        assert_near(column_of(sim, "f_y")->mean / weight, 1, 0.05);
        shoal_destroy(sim);
    }
}

static void a_box_that_is_dropped_rests_on_the_water_and_not_on_air(void **state) {
    (void)state;
    shoal_sim *sim = start(with(with(raft_in_a_tank(300), "solids.raft.box.max.y=0.34"),
                                "solids.raft.box.min.y=0.22"));
    run_until(sim, 2.6);
    assert_near(measured("dropped box's draft error", draft_error(sim, 300)), 0, 0.35);
    shoal_destroy(sim);
}

static void a_denser_box_sinks(void **state) {
    (void)state;
    shoal_sim *sim = start(raft_in_a_tank(1500));
    run_until(sim, 2);
    assert_between(center_of(sim, 0).y - raft_height / 2, -0.001, 1.5 * SPACING);
    const water_summary w = water_of(sim);
    assert_between(w.min.y, 0, SPACING);
    assert_between(w.top_speed, 0, 1);
    shoal_destroy(sim);
}

static void foam_that_is_let_go_under_water_rises_and_settles(void **state) {
    (void)state;
    shoal_sim *sim = start(raft_in_a_tank(20));
    run_until(sim, 2.6);
    assert_near(measured("foam's draft error in spacings", draft_error(sim, 20)), 0, 0.75);
    assert_between(water_of(sim).rms_speed, 0, 0.2);
    shoal_destroy(sim);
}

static void foam_in_a_stream_that_starts_at_once_gives_the_water_no_energy(void **state) {
    (void)state;
    shoal_sim *sim = start(with(
        tank_of(
            0.48, 0.2,
            "solids: {box: {min: [0.2, 0.06<, -0.04>], max: [0.28, 0.14<, 0.04>]}, motion: free, density: 50}"),
        dimensions == 3 ? "fluid.fill.0.velocity=1,0,0" : "fluid.fill.0.velocity=1,0"));
    for (int look = 1; look <= 10; look++) {
        run_until(sim, 0.005 * look);
        assert_between(water_of(sim).rms_speed, 0, 1.01);
    }
    shoal_destroy(sim);
}

// The water can gain no more energy than the plate has, and than its rise frees.
static void assert_rises_calmly(const char *keys) {
    shoal_sim *sim = start(tank_of(
        0.48, 0.28,
        "solids: {box: {min: [0.17, 0.085<, -0.06>], max: [0.31, 0.115<, 0.06>]}, motion: free,"
        " density: 50, %s}",
        keys));
    const double freed = 0.14 * 0.03 * (GRAVITY * 0.2 + 0.05); // over the density, for each metre
    for (int look = 1; look <= 12; look++) {
        run_until(sim, 0.05 * look);
        assert_between(water_of(sim).rms_speed, 0, sqrt(2 * freed / (0.48 * 0.28)));
    }
    shoal_destroy(sim);
}

static void a_light_plate_rises_calmly_with_its_mass_off_centre_or_after_a_push(void **state) {
    (void)state;
    assert_rises_calmly(dimensions == 3 ? "center_of_mass: [0.27, 0.085, 0]"
                                        : "center_of_mass: [0.27, 0.085]");
    assert_rises_calmly(dimensions == 3 ? "velocity: [1, -1, 0]" : "velocity: [1, -1]");
}

// Its fall frees less than the energy of its whole mass from a height of 0.1 m.
static void a_light_plate_that_stands_with_one_end_in_the_water_falls_calmly(void **state) {
    (void)state;
    shoal_sim *sim = start(tank_of(
        0.48, 0.28,
        "solids: {box: {min: [0.225, 0.24<, -0.06>], max: [0.255, 0.44<, 0.06>]}, motion: free,"
        " density: 60, angular_velocity: 20}"));
    run_until(sim, 0.2);
    assert_between(water_of(sim).rms_speed, 0,
                   sqrt(2 * 0.06 * 0.03 * 0.2 * GRAVITY * 0.1 / (0.48 * 0.28)));
    shoal_destroy(sim);
}

// No particle fits between it and the floor.
static void a_light_box_rises_from_the_floor_and_a_heavy_one_stays(void **state) {
    (void)state;
    for (int heavy = 0; heavy < 2; heavy++) {
        shoal_sim *sim =
            start(tank_of(0.48, 0.36,
                          "solids: [{motion: free, density: %d,\n"
                          "  box: {min: [0.16, 0<, -0.08>], max: [0.32, 0.12<, 0.08>]}}]",
                          heavy ? 1200 : 500));
        run_until(sim, heavy ? 0.5 : 1.5);
        assert_between(center_of(sim, 0).y, heavy ? 0.059 : 0.25, heavy ? 0.065 : 0.45);
        shoal_destroy(sim);
    }
}

static void a_sunken_sphere_feels_its_buoyancy(void **state) {
    (void)state;
    const double radius = 0.09,
                 volume = dimensions == 3 ? 4 * PI / 3 * pow(radius, 3) : PI * radius * radius;
    shoal_sim *sim = start(tank_of(
        0.32, 0.36,
        "output: {average_from: 0.8}\nsolids: [{name: ball, sphere: {center: [0.16, 0.16<, 0>], radius: %g}}]\n"
        "probes: [{name: f, measure: force, of: ball}]",
        radius));
    run_until(sim, 1.6);
    const double buoyancy = WATER * GRAVITY * volume;
    assert_near(measured("force over buoyancy", column_of(sim, "f_y")->mean / buoyancy), 1, 0.05);
    assert_near(column_of(sim, "f_x")->mean / buoyancy, 0, 0.05);
    shoal_destroy(sim);
}

// The drop hits a box off its centre, and that hits a ball.
static void fluid_and_solids_keep_their_momentum(void **state) {
    (void)state;
    shoal_sim *sim = start(world_of(
        "domain: {max: [1, 1<, 1>], boundary: unbounded}\ngravity: [0, 0<, 0>]\n"
        "fluid: {solver: %s, spacing: %g, fill: [{velocity: [1, 0<, 0>],\n"
        "  box: {min: [0, 0<, 0>], max: [0.2, 0.2<, 0.2>]}}]}\nsolids:\n"
        "- {box: {min: [0.25, 0.06<, 0.02>], max: [0.37, 0.22<, 0.16>]}, motion: free, walls: no-slip}\n"
        "- {sphere: {center: [0.47, 0.12<, 0.1>], radius: 0.07}, motion: free, density: 2000}",
        solver, SPACING));
    const vec3 before = water_of(sim).momentum;
    double worst = 0;
    for (int look = 1; look <= 5; look++) {
        run_until(sim, 0.1 * look);
        vec3 sum = water_of(sim).momentum;
        for (size_t i = 0; i < 2; i++) {
            const double volume = shoal_scene_solid_at(shoal_state_of(sim)->scene, i)->volume;
            const float *v = solids_of(sim->world)->items[i].pose.velocity.s;
            sum = vec3_add(sum, vec3_scale(vec3_make(v[0], v[1], v[2]), (i ? 2000 : 500) * volume));
        }
        worst = fmax(worst, vec3_length(vec3_sub(sum, before)) / before.x);
    }
    assert_between(measured("momentum error", worst), 0, 1e-4);
    assert_between(velocity_of(sim, 1).x, 0.1, 1);
    shoal_destroy(sim);
}

// The heavy ball is clear of the walls, to which one of only 3 spacings may stick.
enum { SINKER = 10 };

static shoal_scene *flotsam(int count) {
    text list = {0};
    const int row = dimensions == 3 ? 7 : 20, layer = dimensions == 3 ? 28 : 20;
    for (int i = 0; i < count; i++) {
        const int level = i / layer, rank = i % layer / row;
        const double x = 0.045 + 0.075 * (i % row) + 0.02 * (level % 2), y = 0.25 + 0.07 * level;
        const double z = 0.075 * rank - 0.115 + 0.01 * (level % 2);
        text_printf(
            &list,
            "- {sphere: {center: [%g, %g<, %g>], radius: 0.03}, motion: free, density: %d}\n", x, y,
            z, i == SINKER ? 3000 : 300);
    }
    shoal_scene *scene = tank_of(
        0.075 * row + 0.035, 0.2,
        "solids:\n%semitters: [{position: [0.2, 0.7<, 0>], radius: 0.02, speed: 1, stop: 0.5}]\n"
        "probes: [{name: c, measure: position, of: solid7}]",
        list.data);
    text_free(&list);
    return scene;
}

static void a_hundred_solids_float_and_resume_with_the_same_bits(void **state) {
    (void)state;
    shoal_sim *whole = start(flotsam(100));
    shoal_sim *broken = start_as(flotsam(100), (shoal_desc){.sort = SHOAL_SORT_BITONIC});
    run_until(broken, 0.3);
    const char *path = scratch_file("flotsam.checkpoint", BYTES(""));
    assert_ok(shoal_checkpoint_write(broken, path, NULL, &last_error));
    shoal_destroy(broken);
    shoal_checkpoint *checkpoint = NULL;
    assert_ok(shoal_checkpoint_open(path, &checkpoint, &last_error));
    assert_ok(shoal_resume(checkpoint, &(shoal_desc){0}, &broken, &last_error));
    shoal_checkpoint_close(checkpoint);
    run_until(broken, 0.4);
    run_until(whole, 0.4);
    assert_int_equal(hash_of(broken), hash_of(whole));
    assert_true(column_of(broken, "c_y")->mean == column_of(whole, "c_y")->mean);
    for (size_t i = 0; i < 100; i++) {
        assert_true(vec3_length(vec3_sub(center_of(broken, i), center_of(whole, i))) == 0);
    }
    shoal_destroy(broken);

    run_until(whole, 1.2);
    assert_between(center_of(whole, SINKER).y, 0.029, 0.06);
    for (size_t i = 0; i < 100; i++) {
        assert_between(center_of(whole, i).y, i == SINKER ? 0 : 0.08, 0.6);
    }
    assert_between(water_of(whole).rms_speed, 0, 0.3);
    shoal_destroy(whole);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_floats_at_the_draft_of_archimedes),
        cmocka_unit_test(a_box_that_is_dropped_rests_on_the_water_and_not_on_air),
        cmocka_unit_test(a_denser_box_sinks),
        cmocka_unit_test(foam_that_is_let_go_under_water_rises_and_settles),
        cmocka_unit_test(foam_in_a_stream_that_starts_at_once_gives_the_water_no_energy),
        cmocka_unit_test(a_light_plate_rises_calmly_with_its_mass_off_centre_or_after_a_push),
        cmocka_unit_test(a_light_plate_that_stands_with_one_end_in_the_water_falls_calmly),
        cmocka_unit_test(a_light_box_rises_from_the_floor_and_a_heavy_one_stays),
        cmocka_unit_test(a_sunken_sphere_feels_its_buoyancy),
        cmocka_unit_test(fluid_and_solids_keep_their_momentum),
        cmocka_unit_test(a_hundred_solids_float_and_resume_with_the_same_bits),
    };
    return run_with_each_solver(tests, sizeof tests / sizeof *tests, argc, argv);
}
