// Sinks remove all that enters them, and nothing else.
#include "support/scratch.h"

#include <stdlib.h>

static void no_jet_passes_a_sink_that_is_far_thinner_than_a_step(void **state) {
    (void)state;
    static const char *const shapes[] = {
        "box: {min: [0, 0.4], max: [1, 0.402]}",
        "cylinder: {from: [0, 0.3], to: [1, 0.5], radius: 1.0e-5}"};
    for (size_t k = 0; k < 2; k++) {
        shoal_sim *sim = start(scene_of(
            "dimensions: 2\ndomain: {max: [1, 1]}\nfluid: {solver: dfsph, spacing: 0.025}\n"
            "sinks: [{%s}]\nemitters: [{position: [0.5, 0.8], speed: 2}]\n"
            "probes: [{name: lowest, measure: min, field: y}]\noutput: {average_from: 0.1}\n",
            shapes[k]));
        run_until(sim, 0.6);
        assert_between(column_of(sim, "lowest")->min, 0.37, 0.42);
        assert_true(shoal_state_of(sim)->removed > 150);
        shoal_destroy(sim);
    }
}

// Agents that fly straight along x, by a tenth of the period in each step.
static shoal_scene *lanes(span sinks) {
    text yaml = {0};
    text_printf(
        &yaml,
        "dimensions: 2\ndomain: {max: [10, 10], boundary: periodic}\ntime: {step: 0.1}\n"
        "flocks: [{count: 2000, radius: 0.1, speed: 10, cohesion: 0, alignment: 0, separation: 0}]\nsinks:\n%s",
        sinks.start);
    shoal_scene *scene = scratch_scene(span_of_text(&yaml));
    text_free(&yaml);
    return scene;
}

// Agent i has the height (i + 0.5) / 200. Returns how many of them are left after one round.
static particle_list fly_one_round(shoal_scene *scene) {
    static float positions[2000][3], velocities[2000][3];
    shoal_sim *sim = start(scene);
    for (int i = 0; i < 2000; i++) {
        positions[i][0] = 0.37F + (float)(i % 7) / 11, positions[i][1] = ((float)i + 0.5F) / 200,
        velocities[i][0] = 10;
    }
    const shoal_array arrays[] = {{"position", sizeof positions, .data = positions},
                                  {"velocity", sizeof velocities, .data = velocities}};
    assert_ok(shoal_write(sim, SHOAL_AGENTS, arrays, 2, &last_error));
    run_steps(sim, 12);
    const particle_list left = particles_of(sim);
    shoal_destroy(sim);
    return left;
}

static void each_of_many_sinks_takes_the_one_agent_that_crosses_it(void **state) {
    (void)state;
    text sinks = {0};
    uint64_t seed = 5;
    for (int i = 0; i < 2000; i += 2) {
        // Some lie just beyond or just before the seam.
        const double x = i % 10 == 0 ? 0.001 : i % 10 == 2 ? 9.998 : draw(&seed, 0.1, 9.9);
        text_printf(&sinks, "- sphere: {center: [%.6f, %.6f], radius: 0.001}\n", x,
                    (i + 0.5) / 200);
    }
    const particle_list left = fly_one_round(lanes(span_of_text(&sinks)));
    assert_int_equal(left.count, 1000);
    for (size_t i = 0; i < left.count; i++) {
        assert_int_equal(left.items[i].id, 2 * i + 1);
    }
    free(left.items);
    text_free(&sinks);
}

static void a_thin_mesh_is_a_sink_too(void **state) {
    (void)state;
    scratch_file(
        "plate.obj",
        BYTES("v 5 2 -1\nv 5.1 2 -1\nv 5.1 4 -1\nv 5 4 -1\nv 5 2 1\nv 5.1 2 1\nv 5.1 4 1\nv 5 4 1\n"
              "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"));
    const particle_list left = fly_one_round(lanes(BYTES("- mesh: {file: plate.obj}\n")));
    assert_near((double)left.count, 1600, 8);
    free(left.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_jet_passes_a_sink_that_is_far_thinner_than_a_step),
        cmocka_unit_test(each_of_many_sinks_takes_the_one_agent_that_crosses_it),
        cmocka_unit_test(a_thin_mesh_is_a_sink_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
