// Water from a file that gives only its positions starts with the pressure that it has at rest.
#include "support/running.h"
#include "vector.h"

#include <stdlib.h>

static const double weight = 9810, spacing = 0.02;

static shoal_scene *tank(int dimensions, const char *fill, const char *more) {
    return scene_of("dimensions: %d\ndomain: {max: [0.4, 0.4%s]}\n"
                    "fluid: {spacing: %g, fill: [%s]}\n%s",
                    dimensions, dimensions == 3 ? ", 0.12" : "", spacing, fill, more);
}

// The same scene with its water from a file, each particle up to `disorder` spacings off its site.
static shoal_scene *from_file(int dimensions, const char *fill, const char *more, double disorder) {
    shoal_sim *sim = start(with(tank(dimensions, fill, more), "fluid.packing=0"));
    const particle_list water = particles_of(sim);
    shoal_destroy(sim);
    uint64_t seed = 1;
    for (shoal_particle *p = water.items; p < water.items + water.count; p++) {
        p->density = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            p->position[axis] += draw(&seed, -disorder, disorder) * spacing;
        }
    }
    const char *path = particle_file(water, dimensions);
    free(water.items);
    return with(tank(dimensions, fill, more), "fluid.fill=[{file: %s}]", path);
}

// The surface is at `left` where x is below 0.2, and else at `right`.
static void check_surface(shoal_scene *scene, double left, double right, double spacings) {
    shoal_sim *sim = start(scene);
    const particle_list water = particles_of(sim);
    assert_true(water.count > 50);
    for (const shoal_particle *p = water.items; p < water.items + water.count; p++) {
        const double depth = fmax((p->position[0] < 0.2 ? left : right) - p->position[1], 0);
        assert_near(p->pressure / weight, depth, spacings * spacing);
    }
    free(water.items);
    shoal_destroy(sim);
}

static const char pond[] = "{box: {min: [0, 0], max: [0.4, 0.3]}}";

static void two_levels_each_have_their_own_surface(void **state) {
    (void)state;
    const char *const step = "{box: {min: [0, 0], max: [0.2, 0.3]}}, "
                             "{box: {min: [0.2, 0], max: [0.4, 0.1]}}";
    check_surface(from_file(2, step, "", 0), 0.3, 0.1, 0.01);
    check_surface(from_file(2, step, "", 0.2), 0.3, 0.1, 0.25);
}

static void water_under_a_solid_or_a_lid_has_the_pressure_of_that_beside_it(void **state) {
    (void)state;
    const char *const ball = "solids: [{sphere: {center: [0.2, 0.16], radius: 0.08}}]";
    check_surface(from_file(2, pond, ball, 0), 0.3, 0.3, 0.01);
    check_surface(from_file(2, "{box: {min: [0, 0], max: [0.4, 0.4]}}", ball, 0), 0.4, 0.4, 0.01);
    check_surface(from_file(3, "{box: {min: [0, 0, 0], max: [0.4, 0.3, 0.12]}}",
                            "solids: [{box: {min: [0.08, 0.1, -1], max: [0.32, 0.5, 1]}}]", 0.2),
                  0.3, 0.3, 0.25);
}

static void water_in_the_air_has_none(void **state) {
    (void)state;
    const char *const fill = "{box: {min: [0, 0], max: [0.4, 0.1]}}, "
                             "{box: {min: [0, 0.2], max: [0.2, 0.36]}}";
    check_surface(from_file(2, fill, "", 0), 0.1, 0.1, 0.01);
}

static void the_floor_does_not_ring(void **state) {
    (void)state;
    shoal_sim *sim =
        start(from_file(2, pond, "probes: [{name: p, measure: pressure, at: [0.2, 0]}]", 0));
    run_until(sim, 0.2);
    assert_near(column_of(sim, "p")->min / weight, 0.3, 0.006);
    assert_near(column_of(sim, "p")->max / weight, 0.3, 0.006);
    shoal_destroy(sim);
}

// Between two rows amid water that sloshes at a centimetre a second, and whose rows start at
// this share of their spacing.
static double height_of_bulk(double share) {
    enum { ACROSS = 20, ROWS = 15 };
    static shoal_particle water[ACROSS * ROWS];
    for (int i = 0; i < ACROSS * ROWS; i++) {
        const int row = i / ACROSS;
        const double x = (i % ACROSS + 0.5) * spacing, y = (row + 0.5) * spacing * share;
        const double k = PI / (ACROSS * spacing), speed = 0.01 / cosh(k * ROWS * spacing);
        water[i] = (shoal_particle){.position = {x, y},
                                    .velocity = {(float)(speed * sin(k * x) * cosh(k * y)),
                                                 (float)(-speed * cos(k * x) * sinh(k * y))}};
    }
    shoal_sim *sim =
        start(with(with(tank(2, pond, ""), "fluid.drift_correction=10"), "fluid.fill=[{file: %s}]",
                   particle_file((particle_list){water, (size_t)ACROSS * ROWS}, 2)));
    run_until(sim, 5);
    const particle_list settled = particles_of(sim);
    double height = 0;
    for (int k = 0; k < ACROSS; k++) {
        height +=
            settled.items[10 * ACROSS + k].position[1] - settled.items[4 * ACROSS + k].position[1];
    }
    free(settled.items);
    shoal_destroy(sim);
    return height / ACROSS;
}

// The continuity equation alone would never learn of what is missing.
static void gentle_waves_regain_the_volume_that_they_lack(void **state) {
    (void)state;
    assert_near(height_of_bulk(0.98) / height_of_bulk(1), 1, 0.005);
}

static void densities_of_another_material_get_a_warning(void **state) {
    (void)state;
    shoal_particle two[2] = {{.position = {0.1, 0.1}, .density = 1000}, {.position = {0.2, 0.1}}};
    for (int oil = 0; oil < 2; oil++) {
        two[1].density = oil ? 800 : 1020;
        shoal_scene *scene = with(tank(2, pond, ""), "fluid.fill=[{file: %s}]",
                                  particle_file((particle_list){two, 2}, 2));
        if (oil) {
            assert_contains(shoal_scene_warning_at(scene, 0), "such as 800");
        } else {
            assert_null(shoal_scene_warning_at(scene, 0));
        }
        shoal_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_levels_each_have_their_own_surface),
        cmocka_unit_test(water_under_a_solid_or_a_lid_has_the_pressure_of_that_beside_it),
        cmocka_unit_test(water_in_the_air_has_none),
        cmocka_unit_test(the_floor_does_not_ring),
        cmocka_unit_test(gentle_waves_regain_the_volume_that_they_lack),
        cmocka_unit_test(densities_of_another_material_get_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
