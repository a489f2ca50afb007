// Where fills put their particles, however many they are and however little of their boxes they
// take.
#include "models/fluid/lattice.h"
#include "support/running.h"
#include "vector.h"

#include <stdlib.h>

static uint64_t estimate_of(shoal_scene *scene) {
    uint64_t particles = 0, bytes = 0;
    assert_ok(shoal_estimate(scene, &particles, &bytes, &last_error));
    shoal_scene_destroy(scene);
    return particles;
}

static shoal_scene *diagonal_pipe(double extent) {
    return scene_of("fluid: {spacing: 0.01, fill: {inside: pipe}}\n"
                    "solids: [{name: pipe, container: true,\n"
                    "          cylinder: {from: [0, 0, 0], to: [%g, %g, %g], radius: 0.03}}]\n",
                    extent, extent, extent);
}

// Its box has 27 billion sites, and its volume is that of 147,000.
static void a_diagonal_pipe_is_counted_by_what_it_holds(void **state) {
    (void)state;
    assert_in_range(estimate_of(diagonal_pipe(30)), 147000, 165000);
}

static void a_ball_beyond_any_device_is_still_refused(void **state) {
    (void)state;
    shoal_scene *scene =
        scene_of("domain: {max: [30, 30, 30]}\n"
                 "fluid: {spacing: 0.01, fill: {sphere: {center: [15, 15, 15], radius: 15}}}\n");
    assert_int_equal(shoal_estimate(scene, &(uint64_t){0}, &(uint64_t){0}, &last_error),
                     SHOAL_BAD_INPUT);
    shoal_scene_destroy(scene);
}

// The sites of a round shape are centred on it.
static void passing_over_empty_space_misses_no_site(void **state) {
    (void)state;
    shoal_scene *scene = scene_of(
        "domain: {min: [-1, -1, -1], max: [1, 1, 1]}\n"
        "fluid: {spacing: 0.01, fill: {cylinder: {from: [-0.5, -0.3, -0.4],\n"
        "                                        to: [0.5, 0.3, 0.4], radius: 0.0213}}}\n");
    const scene_shape *shape = &scene->fluid.fills[0].shape;
    const vec3 half = vec3_of(shape->to), axis = vec3_unit(half);
    int across[3];
    for (int k = 0; k < 3; k++) {
        across[k] = (int)round((shape->max[k] - shape->min[k]) / 0.01);
    }
    uint64_t inside = 0;
    for (int i = 0; i < across[0] * across[1] * across[2]; i++) {
        const int at[3] = {i % across[0], i / across[0] % across[1], i / across[0] / across[1]};
        vec3 site;
        for (int k = 0; k < 3; k++) {
            site.at[k] = 0.01 * (at[k] - (across[k] - 1) / 2.0);
        }
        inside += vec3_length(vec3_cross(site, axis)) < shape->radius &&
                  fabs(vec3_dot(site, axis)) < vec3_length(half);
    }
    assert_in_range(inside, 1900, 2100);
    assert_int_equal(estimate_of(scene), inside);
}

typedef struct tally {
    double surface;
    uint64_t count;
} tally;

static void check_depth(void *user, const fluid_seed *seed) {
    tally *seen = user;
    assert_near(seed->depth, seen->surface - seed->position[1], 1e-9);
    seen->count++;
}

// Each is four spacings square, and overlaps the next in its row by one.
static void ten_thousand_fills_make_one_body_of_water(void **state) {
    (void)state;
    enum { FILLS = 10000 };
    for (int columns = 1; columns <= FILLS; columns *= 100) {
        const int rows = FILLS / columns;
        text yaml = {0};
        text_printf(&yaml, "dimensions: 2\ndomain: {max: [%d, %d]}\nfluid:\n spacing: 1\n fill:\n",
                    3 * columns + 1, 4 * rows + 4);
        for (int i = 0; i < FILLS; i++) {
            const int shuffled = i * 3571 % FILLS;
            const int x = 3 * (shuffled % columns), y = 4 * (shuffled / columns);
            text_printf(&yaml, " - {box: {min: [%d, %d], max: [%d, %d]}}\n", x, y, x + 4, y + 4);
        }
        shoal_scene *scene = scene_of("%s", yaml.data);
        shapes all;
        tally seen = {.surface = 4 * rows};
        assert_ok(shapes_create(scene, &all, &last_error));
        assert_true(lattice_fill(&all, check_depth, &seen));
        assert_int_equal(seen.count, (3 * columns + 1) * 4 * rows);
        shapes_destroy(&all);
        assert_int_equal(estimate_of(scene), seen.count);
        text_free(&yaml);
    }
}

static void the_nearest_of_many_solids_is_found_across_a_periodic_side(void **state) {
    (void)state;
    enum { BALLS = 300 };
    uint64_t seed = 1;
    vec3 centers[BALLS];
    text yaml = {0};
    text_printf(&yaml, "domain: {max: [1, 1, 1], boundary: [periodic, wall, wall]}\n"
                       "flocks: [{count: 1, radius: 0.1}]\nsolids:\n");
    for (vec3 *c = centers; c < centers + BALLS; c++) {
        *c = vec3_make(draw(&seed, 0, 1), draw(&seed, 0, 1), draw(&seed, 0, 1));
        text_printf(&yaml, "- {sphere: {center: [%.17g, %.17g, %.17g], radius: 0.01}}\n", c->x,
                    c->y, c->z);
    }
    shoal_scene *scene = scene_of("%s", yaml.data);
    shapes all;
    assert_ok(shapes_create(scene, &all, &last_error));
    for (int trial = 0; trial < 1000; trial++) {
        const vec3 point = vec3_make(draw(&seed, 0, 1), draw(&seed, 0, 1), draw(&seed, 0, 1));
        double nearest = INFINITY;
        for (int i = 0; i < BALLS; i++) {
            vec3 offset = vec3_sub(point, centers[i]);
            offset.x -= round(offset.x);
            nearest = fmin(nearest, vec3_length(offset) - 0.01);
        }
        assert_near(solids_clearance(&all, point.at), nearest, 1e-12);
    }
    shapes_destroy(&all);
    shoal_scene_destroy(scene);
    text_free(&yaml);
}

static void agents_spread_evenly_along_a_diagonal_pipe(void **state) {
    (void)state;
    enum { AGENTS = 4000, PARTS = 4 };
    shoal_sim *sim = start(scene_of(
        "flocks: [{count: %d, radius: 0.5}]\n"
        "solids: [{container: true, cylinder: {from: [0, 0, 0], to: [30, 30, 30], radius: 0.03}}]\n",
        AGENTS));
    const particle_list agents = particles_of(sim);
    const vec3 axis = vec3_unit(vec3_make(1, 1, 1));
    double in_part[PARTS] = {0};
    for (size_t i = 0; i < agents.count; i++) {
        const vec3 place = vec3_of(agents.items[i].position);
        const double along = vec3_dot(place, axis) / (30 * sqrt(3));
        assert_between(vec3_length(vec3_cross(place, axis)), 0, 0.03);
        assert_between(along, 0, 1);
        in_part[(int)(along * PARTS)]++;
    }
    for (int part = 0; part < PARTS; part++) {
        assert_near(in_part[part], (double)AGENTS / PARTS, 110); // four standard deviations
    }
    free(agents.items);
    shoal_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diagonal_pipe_is_counted_by_what_it_holds),
        cmocka_unit_test(a_ball_beyond_any_device_is_still_refused),
        cmocka_unit_test(passing_over_empty_space_misses_no_site),
        cmocka_unit_test(ten_thousand_fills_make_one_body_of_water),
        cmocka_unit_test(the_nearest_of_many_solids_is_found_across_a_periodic_side),
        cmocka_unit_test(agents_spread_evenly_along_a_diagonal_pipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
