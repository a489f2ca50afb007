// Emitters, sinks and the hose.
#include "simulation/simulation.h"
#include "support/scratch.h"
#include "vector.h"

#include <stdlib.h>

static const char *const solvers[] = {"wcsph", "dfsph"};
static const double spacing = 0.02;

// A jet along x, with nothing in its way.
static shoal_scene *free_jet(const char *solver, int dimensions, const char *opening) {
    const bool flat = dimensions == 2;
    return scene_of("dimensions: %d\ngravity: [0, 0%s]\n"
                    "domain: {max: [1, 1%s], boundary: unbounded}\n"
                    "fluid: {solver: %s, spacing: %g}\n"
                    "emitters: [{position: [0, 0.5%s], direction: [1, 0%s], speed: 1, %s}]",
                    dimensions, flat ? "" : ", 0", flat ? "" : ", 1", solver, spacing,
                    flat ? "" : ", 0.5", flat ? "" : ", 0", opening);
}

// Water falls into a tank, whose drain takes it again.
static shoal_scene *drained_tank(const char *solver) {
    return scene_of(
        "dimensions: 2\ndomain: {max: [0.6, 0.6]}\n"
        "fluid: {solver: %s, spacing: %g, fill: [{box: {min: [0, 0], max: [0.2, 0.1]}}]}\n"
        "flocks: [{name: bees, count: 7, radius: 0.05, speed: 1}]\n"
        "emitters: [{position: [0.2, 0.3], radius: 0.04, speed: 1},\n"
        "  {of: bees, position: [0.3, 0.3], direction: [1, -1], rate: 300}]\n"
        "sinks: [{box: {min: [0.45, -1], max: [1, 0.2]}}]",
        solver, spacing);
}

static void flow_is_area_times_speed(void **state) {
    (void)state;
    static const struct {
        int dimensions;
        const char *opening;
        double area;
    } cases[] = {
        {3, "radius: 0.05", PI * 0.05 * 0.05},
        {3, "radius: 0.017", PI * 0.017 * 0.017},
        {3, "size: [0.07, 0.045]", 0.07 * 0.045},
        {2, "radius: 0.035", 0.07},
        {2, "size: 0.11", 0.11},
    };
    for (size_t i = 0; i < 2 * LENGTH_OF(cases); i++) {
        const int dimensions = cases[i / 2].dimensions;
        shoal_sim *sim = start(free_jet(solvers[i % 2], dimensions, cases[i / 2].opening));
        run_until(sim, 1);
        const shoal_state *now = shoal_state_of(sim);
        const double flow = (double)now->emitted * pow(spacing, dimensions) / now->time;
        assert_near(flow / cases[i / 2].area, 1, 0.03);

        const particle_list jet = particles_of(sim);
        double speed = 0, width = 0;
        for (size_t k = 0; k < jet.count; k++) {
            speed += jet.items[k].velocity[0] / (double)jet.count;
            width += fabs(jet.items[k].position[1] - 0.5) / (double)jet.count;
        }
        assert_near(speed, 1, 0.03);
        assert_between(width, 0, 0.04);
        free(jet.items);
        shoal_destroy(sim);
    }
}

static void it_flows_from_start_to_stop(void **state) {
    (void)state;
    shoal_sim *sim = start(free_jet("dfsph", 2, "size: 0.1, start: 0.2, stop: 0.61"));
    run_until(sim, 0.19);
    assert_int_equal(shoal_state_of(sim)->fluid, 0);
    run_until(sim, 1);
    assert_int_equal(shoal_state_of(sim)->fluid, 5 * 20);
    shoal_destroy(sim);
}

static void it_emits_again_after_a_speed_of_zero(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(solvers); i++) {
        shoal_sim *sim = start(free_jet(solvers[i], 2, "size: 0.1"));
        run_until(sim, 0.21);
        assert_ok(shoal_set(sim, "emitters.0.speed", "0", &last_error));
        run_until(sim, 0.4);
        assert_int_equal(shoal_state_of(sim)->emitted, 5 * 10);
        assert_ok(shoal_set(sim, "emitters.0.speed", "1", &last_error));
        run_until(sim, 0.6);
        assert_near((double)shoal_state_of(sim)->emitted, 5 * 20, 5);
        shoal_destroy(sim);
    }
}

static void every_particle_is_accounted_for_and_no_id_returns(void **state) {
    (void)state;
    enum { IDS = 2000 };
    for (size_t i = 0; i < LENGTH_OF(solvers); i++) {
        shoal_sim *sim = start(drained_tank(solvers[i]));
        const shoal_state *now = shoal_state_of(sim);
        const uint64_t initial = now->fluid + now->agents;
        int last_seen[IDS] = {0};
        for (int look = 1; look <= 30; look++) {
            const uint64_t created_before = look == 1 ? 0 : initial + now->emitted;
            run_until(sim, 0.05 * look);
            assert_int_equal(initial + now->emitted - now->removed, now->fluid + now->agents);
            const particle_list alive = particles_of(sim);
            for (size_t k = 0; k < alive.count; k++) {
                const uint64_t id = alive.items[k].id;
                assert_true(id < initial + now->emitted && id < IDS);
                assert_int_equal(last_seen[id], id < created_before ? look - 1 : 0);
                last_seen[id] = look;
            }
            free(alive.items);
        }
        assert_near((double)now->emitted, (4 * 50 + 300) * 1.5, 8);
        assert_true(now->removed > 300);
        shoal_destroy(sim);
    }
}

static void bits_depend_on_neither_batches_nor_capacity(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(solvers); i++) {
        shoal_sim *whole = start(drained_tank(solvers[i]));
        population_reserve(&whole->world->populations[SHOAL_FLUID], 5000);
        run_until(whole, 0.6);
        shoal_sim *stepwise =
            start_as(drained_tank(solvers[i]), (shoal_desc){.sort = SHOAL_SORT_BITONIC});
        while (shoal_state_of(stepwise)->step < shoal_state_of(whole)->step) {
            run_steps(stepwise, 1);
        }
        assert_true(shoal_state_of(whole)->removed > 0);
        assert_int_equal(hash_of(stepwise), hash_of(whole));
        shoal_destroy(whole);
        shoal_destroy(stepwise);
    }
}

static void a_nozzle_in_the_floor_fills_a_tank_calmly(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * LENGTH_OF(solvers); i++) {
        shoal_sim *sim = start(scene_of(
            "dimensions: 2\ndomain: {max: [0.6, 1]}\n"
            "fluid: {solver: %s, spacing: %g, fill: [{box: {min: [0, 0], max: [0.6, 0.3]}}]}\n"
            "emitters: [{position: [0.3, %g], direction: [0, 1], size: 0.12, speed: 0.5, stop: 1}]\n"
            "probes: [{name: energy, measure: kinetic_energy}]",
            solvers[i % 2], spacing, i < 2 ? 0 : 0.1));
        run_until(sim, 0.9);
        const particle_list filling = particles_of(sim);
        for (size_t k = 0; k < filling.count; k++) {
            assert_between(filling.items[k].density, 0, 1400); // no clump grows at the nozzle
        }
        free(filling.items);
        run_until(sim, 2.5);
        const particle_list water = particles_of(sim);
        double level = 0;
        for (size_t k = 0; k < water.count; k++) {
            level += 2 * water.items[k].position[1] / (double)water.count;
        }
        free(water.items);
        assert_near(level, 0.3 + 0.12 * 0.5 / 0.6, spacing / 2);
        const double mass = 1000 * 0.6 * 0.4;
        assert_between(column_of(sim, "energy")->max, 0, mass * 0.5 * 0.5 / 2);
        shoal_destroy(sim);
    }
}

static void count_warning(void *user, const char *message) {
    assert_contains(message, "is full");
    ++*(int *)user;
}

static void a_full_device_pauses_emission_with_one_warning(void **state) {
    (void)state;
    int warnings = 0;
    shoal_scene *scene =
        with(free_jet("dfsph", 2, "size: 0.1"), "sinks=[{box: {min: [1, -9], max: [9, 9]}}]");
    shoal_sim *sim = start_as(scene, (shoal_desc){.on_warning = count_warning, .user = &warnings});
    sim->world->populations[SHOAL_FLUID].room = 102;
    assert_ok(world_configure(sim->world, &last_error));
    run_until(sim, 0.9);
    assert_int_equal(shoal_state_of(sim)->emitted, 100);
    run_until(sim, 2);
    assert_true(shoal_state_of(sim)->emitted > 150 && shoal_state_of(sim)->fluid <= 102);
    assert_int_equal(warnings, 1);
    shoal_destroy(sim);
}

static void a_full_tank_pauses_emission_too(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(solvers); i++) {
        int warnings = 0;
        shoal_sim *sim = start_as(
            scene_of("dimensions: 2\ndomain: {max: [0.3, 0.2]}\nfluid: {solver: %s, spacing: %g}\n"
                     "emitters: [{position: [0.1, 0], direction: [0, 1], radius: 0.04}]",
                     solvers[i], spacing),
            (shoal_desc){.on_warning = count_warning, .user = &warnings});
        run_until(sim, 1.2);
        assert_between((double)shoal_state_of(sim)->fluid, 146, 152);
        assert_int_equal(warnings, 1);
        shoal_destroy(sim);
    }
}

static void the_part_of_an_opening_behind_a_wall_stays_shut(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(solvers); i++) {
        shoal_sim *sim = start(
            scene_of("dimensions: 2\ndomain: {max: [2, 0.6]}\nfluid: {solver: %s, spacing: %g}\n"
                     "emitters: [{position: [0, 0.02], direction: [1, 0], size: 0.16},\n"
                     "  {position: [0, 0.4], direction: [-1, 0]}]",
                     solvers[i], spacing));
        run_until(sim, 0.8);
        assert_near((double)shoal_state_of(sim)->emitted * spacing * spacing / 0.8, 0.1, 0.003);
        const particle_list water = particles_of(sim);
        for (size_t k = 0; k < water.count; k++) {
            assert_between(water.items[k].position[1], 0, 0.12);
        }
        free(water.items);
        shoal_destroy(sim);
    }
}

static void keep_warning(void *user, const char *message) {
    text_printf(user, "%s\n", message);
}

static void a_buried_fill_and_a_buried_emitter_get_warnings(void **state) {
    (void)state;
    text warnings = {0};
    shoal_sim *sim =
        start_as(with(drained_tank("dfsph"), "solids=[{box: {min: [0, 0], max: [0.28, 0.4]}}]"),
                 (shoal_desc){.on_warning = keep_warning, .user = &warnings});
    assert_contains(warnings.data, "fluid.fill makes no particles");
    assert_contains(warnings.data, "'emitter0' opens into a wall or a solid");
    text_free(&warnings);
    shoal_destroy(sim);
}

static void the_hose_pours_fluid_or_else_agents(void **state) {
    (void)state;
    const char *const parts[] = {"fluid: {spacing: 0.02}", "flocks: [{count: 1, radius: 0.04}]"};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        shoal_sim *sim = start(scene_of("dimensions: 2\ndomain: {max: [1, 1]}\n%s", parts[i]));
        shoal_pour_desc hose = {{0.5, 0.8}, {0, 0}, .radius = 0.05, .speed = 1};
        assert_int_equal(shoal_pour(sim, &hose, &last_error), SHOAL_BAD_INPUT);
        hose.direction[1] = -2;
        assert_ok(shoal_pour(sim, &hose, &last_error));
        run_until(sim, 0.2);
        assert_ok(shoal_pour(sim, NULL, &last_error));
        run_until(sim, 0.4);
        assert_near((double)shoal_state_of(sim)->emitted, 50, 5);
        shoal_destroy(sim);
    }
}

static void a_checkpoint_keeps_the_hose_and_the_hand(void **state) {
    (void)state;
    shoal_sim *sim = start(free_jet("dfsph", 2, "size: 0.1"));
    assert_ok(shoal_pour(sim, &(shoal_pour_desc){{0.2, 0.5}, {0, 1}, 0.05, 1.3}, &last_error));
    assert_ok(shoal_touch(sim, &(shoal_touch_desc){{0.2, 0.6, 1}, {0, 0, -1}, 0.2, {1, 0, 0}},
                          &last_error));
    run_until(sim, 0.1);
    shoal_sim *second = resumed(sim);
    run_until(sim, 0.3);
    run_until(second, 0.3);
    assert_true(shoal_state_of(sim)->emitted == shoal_state_of(second)->emitted &&
                hash_of(sim) == hash_of(second));
    shoal_destroy(second);
    shoal_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flow_is_area_times_speed),
        cmocka_unit_test(it_flows_from_start_to_stop),
        cmocka_unit_test(it_emits_again_after_a_speed_of_zero),
        cmocka_unit_test(every_particle_is_accounted_for_and_no_id_returns),
        cmocka_unit_test(bits_depend_on_neither_batches_nor_capacity),
        cmocka_unit_test(a_nozzle_in_the_floor_fills_a_tank_calmly),
        cmocka_unit_test(a_full_device_pauses_emission_with_one_warning),
        cmocka_unit_test(a_full_tank_pauses_emission_too),
        cmocka_unit_test(the_part_of_an_opening_behind_a_wall_stays_shut),
        cmocka_unit_test(a_buried_fill_and_a_buried_emitter_get_warnings),
        cmocka_unit_test(the_hose_pours_fluid_or_else_agents),
        cmocka_unit_test(a_checkpoint_keeps_the_hose_and_the_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
