// Active Brownian particles, against their known statistics.
#include "flock/watching.h"

static const double speed = 2, rotational_diffusion = 0.5, diffusion = 0.1;

// Of free particles: twice the double integral of v^2 exp(-(d - 1) D_r t), and the Brownian part.
static double known_msd(int dimensions, double time) {
    const double rate = (dimensions - 1) * rotational_diffusion;
    return 2 * dimensions * diffusion * time +
           2 * pow(speed / rate, 2) * (rate * time + exp(-rate * time) - 1);
}

// With 20,000 particles, the mean's standard error is under 0.7%.
static void free_particles_have_the_known_mean_squared_displacement(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        shoal_sim *sim = start(scene_of(
            "dimensions: %d\ndomain: {max: [100, 100%s], boundary: unbounded}\ntime: {step: 0.025}\n"
            "flocks: [{model: active, count: 20k, radius: 0.1, stiffness: 0, speed: %g, rotational_diffusion: %g, diffusion: %g}]\n",
            dimensions, dimensions == 3 ? ", 100" : "", speed, rotational_diffusion, diffusion));
        const particle_list first = particles_of(sim);
        const double times[] = {0.05, 0.5, 2, 10}; // diffusive, ballistic, and diffusive again
        for (size_t k = 0; k < 4; k++) {
            run_until(sim, times[k]);
            const particle_list now = particles_of(sim);
            double sum = 0;
            for (size_t i = 0; i < now.count; i++) {
                sum += pow(
                    distance_between(position_of(&now.items[i]), position_of(&first.items[i])), 2);
            }
            assert_near(sum / (double)now.count / known_msd(dimensions, times[k]), 1, 0.025);
            free(now.items);
        }
        free(first.items);
        shoal_destroy(sim);
    }
}

// Each swims at v and is pushed back at k times the overlap. They are of two flocks, across a seam.
static void two_that_meet_head_on_rest_at_an_overlap_of_speed_over_stiffness(void **state) {
    (void)state;
    shoal_sim *sim = start(scene_of(
        "dimensions: 2\ndomain: {max: [10, 10], boundary: periodic}\nflocks:\n"
        "- &one {model: active, count: 1, radius: 1, speed: 1, stiffness: 5, rotational_diffusion: 0}\n- *one\n"));
    float positions[2][3] = {{9, 5, 0}, {1, 5, 0}}, headings[2][3] = {{1, 0, 0}, {-1, 0, 0}};
    const shoal_array arrays[] = {{"position", sizeof positions, .data = positions},
                                  {"heading", sizeof headings, .data = headings}};
    assert_ok(shoal_write(sim, SHOAL_AGENTS, arrays, 2, &last_error));
    run_until(sim, 3);
    assert_ok(shoal_read(sim, SHOAL_AGENTS, arrays, 2, &last_error));
    assert_near(positions[0][0], 9.6, 1e-4);
    assert_near(positions[1][0], 0.4, 1e-4);
    assert_true(headings[0][0] == 1 && headings[1][0] == -1);
    shoal_destroy(sim);
}

static void check_crowd(const char *top_speed) {
    shoal_sim *sim = start(scene_of(
        "dimensions: 2\ndomain: {max: [10, 10]}\nflocks: [{model: active, count: 400}]\n"));
    double diameter = 0, nearest = INFINITY;
    shoal_scene_numbers(shoal_state_of(sim)->scene, "flocks.0.radius", &diameter, 1);
    float headings[400][3];
    assert_ok(shoal_read(sim, SHOAL_AGENTS,
                         &(shoal_array){"heading", sizeof headings, .data = headings}, 1,
                         &last_error));
    assert_near(hypotf(headings[399][0], headings[399][1]), 1, 1e-6);
    assert_ok(shoal_set(sim, "flocks.0.speed", top_speed, &last_error));
    run_until(sim, 10);
    const particle_list all = particles_of(sim);
    for (size_t i = 0; i < all.count; i++) {
        assert_between(all.items[i].position[0], 0, 10);
        assert_between(all.items[i].position[1], 0, 10);
        for (size_t j = 0; j < i; j++) {
            nearest = fmin(
                nearest, distance_between(position_of(&all.items[i]), position_of(&all.items[j])));
        }
    }
    assert_between(nearest / diameter, 0.4, 1);
    free(all.items);
    shoal_destroy(sim);
}

static void a_dense_crowd_keeps_its_distance_and_stays_within_walls(void **state) {
    (void)state;
    check_crowd("0.35");
    check_crowd("0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_particles_have_the_known_mean_squared_displacement),
        cmocka_unit_test(two_that_meet_head_on_rest_at_an_overlap_of_speed_over_stiffness),
        cmocka_unit_test(a_dense_crowd_keeps_its_distance_and_stays_within_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
