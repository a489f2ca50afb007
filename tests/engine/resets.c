// Going back to the start.
#include "simulation/simulation.h"
#include "support/running.h"

static shoal_scene *pond(void) {
    return scene_of(
        "dimensions: 2\ndomain: {max: [1, 1]}\n"
        "fluid: {solver: dfsph, spacing: 0.02, fill: [{box: {min: [0, 0], max: [0.4, 0.3]}}]}\n"
        "flocks: [{count: 50, radius: 0.1}]\nemitters: [{position: [0.7, 0.8]}]\n"
        "solids: [{sphere: {center: [0.2, 0.4], radius: 0.05}, motion: free}]\n"
        "probes: [{name: e, measure: kinetic_energy}]\n");
}

// Destroys the scene.
static void assert_runs_as(shoal_sim *sim, shoal_scene *scene) {
    shoal_sim *fresh = start(scene);
    assert_true(shoal_state_of(sim)->step == 0 && shoal_state_of(sim)->emitted == 0);
    run_steps(fresh, 25);
    run_steps(sim, 25);
    assert_true(hash_of(sim) == hash_of(fresh) &&
                shoal_state_of(sim)->time == shoal_state_of(fresh)->time);
    assert_true(column_of(sim, "e")->mean == column_of(fresh, "e")->mean);
    shoal_destroy(fresh);
}

// Destroys the scene.
static shoal_status reset_to(shoal_sim *sim, shoal_scene *scene) {
    const shoal_status status = shoal_reset(sim, scene, &last_error);
    shoal_scene_destroy(scene);
    return status;
}

static shoal_scene *other_numbers(void) {
    return with(with(with(pond(), "seed=2"), "fluid.density=900"),
                "solids.0.sphere.center=0.25,0.5");
}

static void it_runs_as_a_new_simulation_does_and_compiles_nothing(void **state) {
    (void)state;
    shoal_sim *sim = start(pond());
    assert_ok(shoal_drive(sim, 0, &(shoal_drive_desc){.velocity = {1}}, &last_error));
    assert_ok(shoal_pour(sim, &(shoal_pour_desc){{0.5, 0.9}, {0, -1}, 0.05, 1}, &last_error));
    assert_ok(shoal_remove(sim, SHOAL_FLUID, (uint64_t[]){4}, 1, &last_error));
    run_steps(sim, 30);
    const void *last_compiled = sim->engine.programs.newest;
    assert_ok(reset_to(sim, NULL));
    assert_runs_as(sim, pond());
    const size_t bytes = sim->engine.compute.bytes;
    assert_ok(reset_to(sim, other_numbers()));
    assert_runs_as(sim, other_numbers());
    assert_ptr_equal(sim->engine.programs.newest, last_compiled);
    assert_ok(reset_to(sim, pond()));
    assert_runs_as(sim, pond());
    assert_in_range(sim->engine.compute.bytes, bytes / 2, 3 * bytes / 2);
    shoal_destroy(sim);
}

static void it_keeps_live_changes_and_mends_an_unstable_run(void **state) {
    (void)state;
    shoal_sim *sim = start(pond());
    assert_ok(shoal_set(sim, "gravity", "0,-3", &last_error));
    static float velocities[300][3] = {{1e17F}};
    assert_ok(
        shoal_write(sim, SHOAL_FLUID,
                    &(shoal_array){"velocity", shoal_state_of(sim)->fluid * sizeof *velocities,
                                   .data = velocities},
                    1, &last_error));
    assert_int_equal(shoal_step(sim, 10, &last_error), SHOAL_UNSTABLE);
    assert_ok(shoal_reset(sim, shoal_state_of(sim)->scene, &last_error));
    assert_runs_as(sim, with(pond(), "gravity=0,-3"));
    shoal_destroy(sim);
}

static void a_scene_that_is_refused_leaves_the_old_one(void **state) {
    (void)state;
    shoal_sim *sim = start(pond());
    run_steps(sim, 3);
    const uint64_t before = hash_of(sim);
    assert_refused(reset_to(sim, with(pond(), "flocks.0.count=2000M")), "do not fit");
    assert_refused(reset_to(sim, with(pond(), "flocks.0.model=custom")), "needs a rule");
    assert_true(shoal_state_of(sim)->step == 3 && hash_of(sim) == before);
    // Only placing the agents shows this.
    assert_refused(reset_to(sim, with(pond(), "flocks.0.spawn.box={min: [2, 2], max: [3, 3]}")),
                   "no room");
    assert_runs_as(sim, pond());
    shoal_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_as_a_new_simulation_does_and_compiles_nothing),
        cmocka_unit_test(it_keeps_live_changes_and_mends_an_unstable_run),
        cmocka_unit_test(a_scene_that_is_refused_leaves_the_old_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
