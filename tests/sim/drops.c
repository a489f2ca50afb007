// Surface tension where it meets walls, and when it changes. tests/validation has its period.
#include "support/running.h"

#include <stdlib.h>

static const char *const solvers[] = {"wcsph", "dfsph"};
static const double radius = 0.003, tension = 0.072;

// A weightless drop in a tank whose floor is at 0.
static shoal_scene *drop(const char *solver, double height) {
    return scene_of("dimensions: 2\ndomain: {min: [-0.01, 0], max: [0.01, 0.02]}\ngravity: [0, 0]\n"
                    "fluid: {solver: %s, spacing: 0.00025, surface_tension: %g,\n"
                    "        fill: [{sphere: {center: [0, %g], radius: %g}}]}\n",
                    solver, tension, height, radius);
}

typedef struct sighting {
    double mean_height, top_speed, lowest_density;
    double stretched_share; // of the looks, with a particle 0.5% or more below the rest density
    double core_pressure;   // of the particles that began near the middle
} sighting;

// Means and extremes over so many looks, after as long again.
static sighting watch(shoal_sim *sim, double duration, int looks) {
    const double start_time = shoal_state_of(sim)->time;
    const particle_list first = particles_of(sim);
    const double middle = first.items[first.count / 2].position[1];
    sighting seen = {.lowest_density = INFINITY};
    double core = 0;
    for (int look = 1; look <= looks; look++) {
        run_until(sim, start_time + duration * (1 + (double)look / looks));
        const particle_list water = particles_of(sim);
        double lowest = INFINITY;
        for (size_t i = 0; i < water.count; i++) {
            const shoal_particle *p = &water.items[i];
            const double *began = first.items[i].position;
            seen.mean_height += p->position[1] / (looks * (double)water.count);
            seen.top_speed = fmax(seen.top_speed, hypotf(p->velocity[0], p->velocity[1]));
            lowest = fmin(lowest, p->density);
            if (hypot(began[0], began[1] - middle) < 0.4 * radius) {
                seen.core_pressure += p->pressure;
                core++;
            }
        }
        seen.lowest_density = fmin(seen.lowest_density, lowest);
        seen.stretched_share += lowest < 995 ? 1.0 / looks : 0;
        free(water.items);
    }
    seen.core_pressure /= core;
    free(first.items);
    shoal_destroy(sim);
    return seen;
}

// A half disc's centroid is at 0.42 of its radius. That of a cap at 65 degrees is at 0.34.
static void a_drop_on_a_wall_does_not_spread(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        assert_between(watch(start(drop(solvers[i], 0)), 0.04, 10).mean_height / radius, 0.34,
                       0.46);
    }
}

// It lands at 0.2 m/s. Spray that nothing relaxes would stay stretched.
static void the_spray_of_a_falling_drop_does_not_burst(void **state) {
    (void)state;
    const sighting seen = watch(start(with(drop("wcsph", 0.005), "gravity=0,-9.81")), 0.05, 100);
    assert_between(seen.top_speed, 0, 1.5);
    assert_between(seen.lowest_density, 970, 1000);
    assert_between(seen.stretched_share, 0, 0.4);
}

// Droplets of 5 to 170 particles, none of them symmetric, lie on a free-slip floor. The speed of
// capillary waves is 0.5 m/s here, and errors of curvature would drive them at a third of that.
static void droplets_do_not_drive_themselves_along_a_wall(void **state) {
    (void)state;
    enum { DROPLETS = 6 };
    static const double radii[DROPLETS] = {1.3, 1.8, 2.3, 3, 5.5, 8}, spacing = 0.00025;
    static shoal_particle water[400];
    size_t ends[DROPLETS + 1] = {0}, count = 0;
    for (int k = 0; k < DROPLETS; ends[++k] = count) {
        for (int site = 0; site < 20 * 15; site++) {
            const int row = site / 20;
            const double x = site % 20 - 9.8, y = row + 0.5;
            if (hypot(x, y - 0.6 * radii[k]) < radii[k]) {
                water[count++].position[0] = 0.02 * (k + 1) + x * spacing;
                water[count - 1].position[1] = y * spacing;
            }
        }
    }
    for (int i = 0; i < 2; i++) {
        shoal_scene *scene =
            with(with(drop(solvers[i], 0), "gravity=0,-9.81"), "domain.max.x=0.15");
        shoal_sim *sim = start(with(scene, "fluid.fill=[{file: %s}]",
                                    particle_file((particle_list){water, count}, 2)));
        run_until(sim, 0.1);
        const particle_list after = particles_of(sim);
        for (int k = 0; k < DROPLETS; k++) {
            double sum = 0;
            for (size_t n = ends[k]; n < ends[k + 1]; n++) {
                sum += after.items[n].velocity[0];
            }
            assert_near(sum / (double)(ends[k + 1] - ends[k]), 0, 0.02);
        }
        free(after.items);
        shoal_destroy(sim);
    }
}

// DFSPH's pressure scatters by 30% from step to step, so its mean takes many looks.
static void tension_that_is_turned_on_gives_laplaces_pressure(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        shoal_sim *sim = start(with(drop(solvers[i], 0.01), "fluid.surface_tension=0"));
        run_steps(sim, 1);
        assert_ok(shoal_set(sim, "fluid.surface_tension", "0.072", &last_error));
        assert_near(watch(sim, 0.03, 100).core_pressure * radius / tension, 1, 0.2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_on_a_wall_does_not_spread),
        cmocka_unit_test(the_spray_of_a_falling_drop_does_not_burst),
        cmocka_unit_test(droplets_do_not_drive_themselves_along_a_wall),
        cmocka_unit_test(tension_that_is_turned_on_gives_laplaces_pressure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
