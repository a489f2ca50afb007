// Paddles in water. tests/validation/flumes.py has the heights of their waves.
#include "support/running.h"
#include "support/scratch.h"

#include <stdlib.h>

// Its far end reflects.
static shoal_sim *basin(const char *waves) {
    return start(scene_of(
        "dimensions: 2\ndomain: {max: [2.4, 0.8]}\n"
        "fluid: {solver: dfsph, spacing: 0.025, fill: {box: {min: [0, 0], max: [2.4, 0.4]}}}\n"
        "probes: [{name: energy, measure: kinetic_energy}]\nwaves: [{%s}]",
        waves));
}

static double highest_energy(shoal_sim *sim, double from, double until) {
    double highest = 0;
    for (int i = 0; i <= 12; i++) {
        run_until(sim, from + (until - from) * i / 12);
        highest = fmax(highest, column_of(sim, "energy")->last);
    }
    return highest;
}

// What is left of the energy of a few waves, once they have had the time to come back.
static double energy_left(const char *waves) {
    shoal_sim *sim = basin(waves);
    const double made = highest_energy(sim, 2, 3.2), left = highest_energy(sim, 8, 9.2);
    shoal_destroy(sim);
    return left / made;
}

static void a_paddle_absorbs_what_comes_back_unless_told_not_to(void **state) {
    (void)state;
    assert_true(energy_left("side: x-, height: 0.07, period: 1.3, ramp: 1.3, stop: 1.5") < 0.03);
    assert_true(
        energy_left("side: x-, height: 0.07, period: 1.3, ramp: 1.3, stop: 1.5, absorb: false") >
        0.3);
}

static void either_side_makes_the_same_waves_within_the_domain(void **state) {
    (void)state;
    double centres[2];
    for (int high = 0; high < 2; high++) {
        shoal_sim *sim =
            basin(printed("side: x%c, height: 0.1, period: 1.3, ramp: 1", "-+"[high]).start);
        run_until(sim, 2.3); // the paddle is at its furthest back
        const particle_list all = particles_of(sim);
        double moment = 0;
        for (const shoal_particle *p = all.items; p < all.items + all.count; p++) {
            assert_true(p->position[0] > 0 && p->position[0] < 2.4);
            moment += (high ? 2.4 - p->position[0] : p->position[0]) / (double)all.count;
        }
        centres[high] = moment;
        free(all.items);
        shoal_destroy(sim);
    }
    assert_near(centres[0], centres[1], 5e-4);
}

static void the_run_up_on_the_domain_follows_its_paddle(void **state) {
    (void)state;
    shoal_sim *sim = start(scene_of(
        "dimensions: 2\ndomain: {max: [2.4, 0.8]}\n"
        "fluid: {solver: dfsph, spacing: 0.025, fill: {box: {min: [0, 0], max: [2.4, 0.4]}}}\n"
        "solids: [{box: {min: [2.2, -1], max: [4, 2]}}]\n"
        "probes: [{name: edge, measure: run_up, of: domain}]\n"
        "waves: [{side: x-, height: 0.1, period: 1.3, ramp: 0.5}]"));
    run_until(sim, 2);
    assert_between(column_of(sim, "edge")->min, 0.3, 0.4);
    assert_between(column_of(sim, "edge")->max, 0.42, 0.5);
    shoal_destroy(sim);
}

// A solitary wave's paddle only advances. The block before it is too heavy for the water to move.
static void a_paddle_pushes_a_solid_that_it_meets(void **state) {
    (void)state;
    shoal_sim *sim = start(scene_of(
        "dimensions: 2\ndomain: {max: [2.4, 0.8]}\n"
        "fluid: {solver: dfsph, spacing: 0.025, fill: {box: {min: [0, 0], max: [2.4, 0.4]}}}\n"
        "solids: [{name: block, box: {min: [0.15, 0], max: [0.35, 0.1]}, motion: free, "
        "density: 20000, friction: 0.5}]\n"
        "probes: [{name: paddle, measure: min, field: x}, "
        "{name: block, measure: position, of: block}]\n"
        "waves: [{side: x-, kind: solitary, height: 0.08}]"));
    run_until(sim, 3);
    const double paddle = column_of(sim, "paddle")->last - 0.025 / 2;
    assert_true(paddle > 0.3);
    assert_near(column_of(sim, "block_x")->last - 0.1, paddle, 0.02);
    shoal_destroy(sim);
}

// A block advances from the far end, and raises the level by a sixth of the depth.
static void a_paddle_keeps_its_place_when_the_level_changes(void **state) {
    (void)state;
    shoal_sim *sim = start(scene_of(
        "dimensions: 2\ndomain: {max: [2.4, 0.8]}\n"
        "fluid: {solver: dfsph, spacing: 0.025, fill: {box: {min: [0, 0], max: [2.4, 0.4]}}}\n"
        "solids: [{box: {min: [2.4, -1], max: [4, 2]}, motion: {velocity: [-0.05, 0]}}]\n"
        "probes: [{name: paddle, measure: min, field: x}]\n"
        "waves: [{side: x-, height: 0.07, period: 1.3}]"));
    run_until(sim, 7);
    assert_between(column_of(sim, "paddle")->min, 0, 0.1);
    shoal_destroy(sim);
}

static void waves_have_the_same_bits_in_any_batches_and_after_a_resume(void **state) {
    (void)state;
    const char *sea = "side: x-, kind: jonswap, height: 0.1, period: 1.3, ramp: 0.3";
    shoal_sim *at_once = basin(sea), *singly = basin(sea);
    run_steps(at_once, 120);
    for (int i = 0; i < 120; i++) {
        run_steps(singly, 1);
    }
    assert_int_equal(hash_of(at_once), hash_of(singly));
    assert_resumes_alike(at_once, 30);
    assert_ok(shoal_set(singly, "gravity", "[0, -4]", &last_error));
    run_steps(singly, 10);
    assert_resumes_alike(singly, 30);
    shoal_destroy(singly);
    shoal_destroy(at_once);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paddle_absorbs_what_comes_back_unless_told_not_to),
        cmocka_unit_test(either_side_makes_the_same_waves_within_the_domain),
        cmocka_unit_test(the_run_up_on_the_domain_follows_its_paddle),
        cmocka_unit_test(a_paddle_pushes_a_solid_that_it_meets),
        cmocka_unit_test(a_paddle_keeps_its_place_when_the_level_changes),
        cmocka_unit_test(waves_have_the_same_bits_in_any_batches_and_after_a_resume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
