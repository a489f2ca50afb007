// What changes only the speed leaves every bit of the result alone.
#include "support/running.h"

#include <stdlib.h>

enum { STEPS = 40 };

// Some of the water falls into a sink, so the steps compact too.
static shoal_scene *splash(const char *solver) {
    return scene_of(
        "domain: {min: [0, 0, 0], max: [0.6, 0.4, 0.3]}\n"
        "fluid: {solver: %s, spacing: 0.025,\n"
        "        fill: [{box: {min: [0, 0, 0], max: [0.3, 0.3, 0.3]}, velocity: [2, 0, 0]}]}\n"
        "sinks: [{box: {min: [0.31, 0, 0], max: [0.6, 0.1, 0.2]}}]\n",
        solver);
}

static uint64_t hash_after(const char *solver, shoal_sort sort, uint64_t steps_at_once) {
    shoal_sim *sim = start_as(splash(solver), (shoal_desc){.sort = sort});
    const shoal_state *state = shoal_state_of(sim);
    const uint64_t initial = state->fluid;
    while (state->step < STEPS) {
        run_steps(sim, steps_at_once);
    }
    assert_true(state->removed > 0);
    assert_int_equal(state->fluid + state->removed, initial);
    const uint64_t hash = hash_of(sim);
    shoal_destroy(sim);
    return hash;
}

static void whatever_the_sort_and_the_batches(void **state) {
    (void)state;
    static const char *const solvers[] = {"wcsph", "dfsph"};
    for (int i = 0; i < 2; i++) {
        const uint64_t first = hash_after(solvers[i], SHOAL_SORT_AUTO, STEPS);
        assert_int_equal(hash_after(solvers[i], SHOAL_SORT_BITONIC, STEPS), first);
        assert_int_equal(hash_after(solvers[i], SHOAL_SORT_RADIX, 1), first);
        assert_int_equal(hash_after(solvers[i], SHOAL_SORT_COUNTING, 8), first);
    }
}

static void whatever_the_work_group(void **state) {
    (void)state;
    assert_int_equal(setenv("SHOAL_TUNE", "group=8", 1), 0);
    const uint64_t small = hash_after("wcsph", SHOAL_SORT_AUTO, STEPS);
    assert_int_equal(unsetenv("SHOAL_TUNE"), 0);
    assert_int_equal(hash_after("wcsph", SHOAL_SORT_AUTO, STEPS), small);
}

// support/group_limit.c lowers it. Groups of 8 are compiled already.
static void whatever_the_limit_of_each_kernel(void **state) {
    (void)state;
    assert_int_equal(setenv("GROUP_LIMIT", "12", 1), 0);
    const uint64_t limited = hash_after("wcsph", SHOAL_SORT_AUTO, STEPS);
    assert_int_equal(unsetenv("GROUP_LIMIT"), 0);
    assert_int_equal(hash_after("wcsph", SHOAL_SORT_AUTO, STEPS), limited);
}

static void whatever_build_the_driver_fails_without_cause(void **state) {
    (void)state;
    assert_int_equal(setenv("FAILING_BUILDS", "1", 1), 0);
    const uint64_t retried = hash_after("wcsph", SHOAL_SORT_AUTO, STEPS);
    assert_int_equal(unsetenv("FAILING_BUILDS"), 0);
    assert_int_equal(hash_after("wcsph", SHOAL_SORT_AUTO, STEPS), retried);
}

static void but_the_hash_sees_a_small_change(void **state) {
    (void)state;
    shoal_sim *sim = start(with(splash("wcsph"), "gravity=0,-9.8101,0"));
    run_steps(sim, STEPS);
    assert_int_not_equal(hash_of(sim), hash_after("wcsph", SHOAL_SORT_AUTO, STEPS));
    shoal_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_the_sort_and_the_batches),
        cmocka_unit_test(whatever_the_work_group),
        cmocka_unit_test(whatever_the_limit_of_each_kernel),
        cmocka_unit_test(whatever_build_the_driver_fails_without_cause),
        cmocka_unit_test(but_the_hash_sees_a_small_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
