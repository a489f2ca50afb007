// Avoidance from afar.
#include "kernels/models/flocks/far_field.h"
#include "flock/watching.h"

enum { AGENTS = 150 };
static const double start_distance = 30, separation_radius = 1, waypoint_radius = 8;

static void the_harmonics_sum_to_the_lobe(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 1000; trial++) {
        vec3 unit[2];
        float values[2][HARMONICS];
        for (int k = 0; k < 2; k++) {
            for (int axis = 0; axis < 3; axis++) {
                unit[k].at[axis] = draw(&seed, -1, 1);
            }
            unit[k] = vec3_unit(unit[k]);
            harmonics_of((float)unit[k].x, (float)unit[k].y, (float)unit[k].z, values[k]);
        }
        double sum = 0;
        for (int k = 0; k < HARMONICS; k++) {
            sum += (double)lobe_factor(k) * values[0][k] * values[1][k];
        }
        const double t = vec3_dot(unit[0], unit[1]);
        assert_near(sum, 3.0 / 32 + t / 2 + 15 * t * t / 32, 1e-6);
    }
}

// Two flocks that fly through the origin along these unit vectors.
typedef struct meeting {
    int dimensions;
    vec3 courses[2];
    double seek;
    int bystanders; // further flocks, of one agent each, that keep to a far corner
} meeting;

static void print_vector(text *t, vec3 v, double scale, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++) {
        text_printf(t, "%s%.6f", axis ? ", " : "[", scale * v.at[axis]);
    }
    text_printf(t, "]");
}

// The flocks start `from` before the origin, and their waypoints lie `to` beyond it.
static shoal_scene *scene_for(const meeting *m, double from, double to, double long_range) {
    text yaml = {0};
    text_printf(&yaml, "dimensions: %d\ndomain: {boundary: unbounded, min: ", m->dimensions);
    print_vector(&yaml, vec3_make(1, 1, 1), -45, m->dimensions);
    text_printf(&yaml, ", max: ");
    print_vector(&yaml, vec3_make(1, 1, 1), 45, m->dimensions);
    text_printf(&yaml, "}\ntime: {step: 0.04}\nflocks:\n");
    for (int k = 0; k < 2; k++) {
        text_printf(&yaml,
                    "- {count: %d, radius: 2.5, separation_radius: %g, speed: {min: 4, max: 6},\n"
                    "   seek: %g, waypoint_radius: %g, long_range: %g,\n"
                    "   spawn: {sphere: {radius: %g, center: ",
                    AGENTS, separation_radius, m->seek, waypoint_radius, long_range,
                    m->dimensions == 3 ? 3.5 : 6);
        print_vector(&yaml, m->courses[k], -from, m->dimensions);
        text_printf(&yaml, "}}, waypoints: [");
        print_vector(&yaml, m->courses[k], to, m->dimensions);
        text_printf(&yaml, "]}\n");
    }
    for (int k = 0; k < m->bystanders; k++) {
        text_printf(&yaml, "- {count: 1, radius: 2.5, speed: {min: 0, max: 0.01},\n"
                           "   spawn: {sphere: {radius: 3, center: ");
        print_vector(&yaml, vec3_make(1, 1, 1), 40, m->dimensions);
        text_printf(&yaml, "}}}\n");
    }
    shoal_scene *scene = scene_of("%s", yaml.data);
    text_free(&yaml);
    return scene;
}

static double share_of(const bool flags[2 * AGENTS]) {
    double count = 0;
    for (int i = 0; i < 2 * AGENTS; i++) {
        count += flags[i];
    }
    return count / (2 * AGENTS);
}

// The share of agents that ever came too close to the other flock. Nearly all must arrive.
static double share_that_clashed(const meeting *m, double long_range) {
    shoal_sim *sim = start(scene_for(m, start_distance, start_distance, long_range));
    bool clashed[2 * AGENTS] = {0}, arrived[2 * AGENTS] = {0};
    for (particle_list now = {0}; watch(sim, 1, 13, &now);) {
        for (int i = 0; i < 2 * AGENTS; i++) {
            const vec3 place = position_of(&now.items[i]);
            const vec3 waypoint = vec3_scale(m->courses[i / AGENTS], start_distance);
            arrived[i] |= distance_between(place, waypoint) < waypoint_radius;
            for (int j = AGENTS; j < 2 * AGENTS && i < AGENTS; j++) {
                if (distance_between(place, position_of(&now.items[j])) < separation_radius) {
                    clashed[i] = clashed[j] = true;
                }
            }
        }
    }
    shoal_destroy(sim);
    assert_between(share_of(arrived), 0.99, 1);
    return share_of(clashed);
}

static void check_meeting(int dimensions, vec3 a, vec3 b) {
    const meeting m = {dimensions, {vec3_unit(a), vec3_unit(b)}, 4, 0};
    const double with_field = share_that_clashed(&m, 1), without = share_that_clashed(&m, 0);
    print_message("(%g, %g, %g) meets (%g, %g, %g): %.1f%% clash, and %.1f%% without\n", a.x, a.y,
                  a.z, b.x, b.y, b.z, 100 * with_field, 100 * without);
    assert_between(with_field, 0, 0.05);
    assert_between(without, 0.3, 1);
}

static void flocks_part_in_space(void **state) {
    (void)state;
    check_meeting(3, vec3_make(1, 0, 0), vec3_make(-1, 0, 0));
    check_meeting(3, vec3_make(0, 1, 0), vec3_make(0, -1, 0));
    check_meeting(3, vec3_make(1, 0, 0), vec3_make(0, 0, 1));
    check_meeting(3, vec3_make(0, 0, -1), vec3_make(0, 1, 0));
}

static void flocks_part_in_the_plane(void **state) {
    (void)state;
    check_meeting(2, vec3_make(0, 1, 0), vec3_make(0, -1, 0));
    check_meeting(2, vec3_make(1, 0, 0), vec3_make(0, 1, 0));
}

static void flocks_part_in_any_direction(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < 24; trial++) {
        const int dimensions = trial < 16 ? 3 : 2;
        vec3 a = {0}, b = vec3_make(0, 0, 1);
        for (int axis = 0; axis < dimensions; axis++) {
            a.at[axis] = round(draw(&seed, -9, 9)) + 0.5;
            b.at[axis] = dimensions == 3 ? round(draw(&seed, -9, 9)) : 0;
        }
        check_meeting(dimensions, a, trial % 2 ? vec3_cross(a, b) : vec3_scale(a, -1));
    }
}

// Of the first flock after 4 s. Destroys the scene.
static vec3 course_taken(shoal_scene *scene) {
    shoal_sim *sim = start(scene);
    run_until(sim, 4);
    const particle_list end = particles_of(sim);
    const vec3 course = vec3_unit(mean_of(velocity_of, end.items, AGENTS));
    free(end.items);
    shoal_destroy(sim);
    return course;
}

static const meeting head_on = {3, {{.at = {1, 0, 0}}, {.at = {-1, 0, 0}}}, 4, 0};

static void a_flock_with_a_weak_seek_finds_its_way_back(void **state) {
    (void)state;
    meeting m = head_on;
    m.seek = 0.7;
    assert_between(share_that_clashed(&m, 1), 0, 0.05);
}

static void flocks_part_among_more_than_a_cell_heeds(void **state) {
    (void)state;
    meeting m = head_on;
    m.dimensions = 2;
    m.bystanders = 2 * HEEDED_FLOCKS;
    assert_between(share_that_clashed(&m, 1), 0, 0.05);
}

static void flocks_that_move_apart_barely_turn(void **state) {
    (void)state;
    assert_between(distance_between(course_taken(scene_for(&head_on, -6, 200, 1)),
                                    course_taken(scene_for(&head_on, -6, 200, 0))),
                   0, 0.01);
}

static void a_flock_does_not_swerve_from_itself(void **state) {
    (void)state;
    const vec3 with_field = course_taken(with(scene_for(&head_on, 30, 30, 1), "flocks.1.count=0"));
    const vec3 without = course_taken(with(scene_for(&head_on, 30, 30, 0), "flocks.1.count=0"));
    assert_near(distance_between(with_field, without), 0, 1e-5);
}

// The agents' mean distance from their straight course, with 12 m still to go to a column.
static double berth_of_column(double long_range) {
    shoal_scene *scene = with(scene_for(&head_on, 35, 35, long_range), "flocks.1.count=0");
    shoal_sim *sim =
        start(with(scene, "solids=[{cylinder: {from: [0, -45, 0], to: [0, 45, 0], radius: 4}}]"));
    double berth = 0, furthest = 0;
    for (particle_list now = {0}; watch(sim, 5, 14, &now);) {
        furthest = mean_of(position_of, now.items, AGENTS).x;
        for (int i = 0; i < AGENTS && furthest < -12; i++) {
            berth = (i ? berth : 0) + fabs(now.items[i].position[2]) / AGENTS;
        }
    }
    shoal_destroy(sim);
    assert_between(furthest, 35 - waypoint_radius, 45);
    return berth;
}

static void a_flock_bends_round_a_column_long_before_it(void **state) {
    (void)state;
    const double with_field = berth_of_column(1), without = berth_of_column(0);
    print_message("%.1f m aside, and %.1f m without\n", with_field, without);
    assert_between(with_field, without + 2, 20);
}

// Its turn from the column is far tighter than any that its `seek` can make.
static void a_flock_that_a_column_turns_aside_still_arrives(void **state) {
    (void)state;
    shoal_scene *scene = with(scene_for(&head_on, 20, 30, 0), "flocks.0.seek=0.7");
    shoal_sim *sim =
        start(with(with(scene, "flocks.1.count=0"),
                   "solids=[{cylinder: {from: [0, -45, 0], to: [0, 45, 0], radius: 4}}]"));
    double nearest = INFINITY;
    for (particle_list now = {0}; watch(sim, 5, 18, &now);) {
        double sum = 0;
        for (int i = 0; i < AGENTS; i++) {
            sum += distance_between(position_of(&now.items[i]), vec3_make(30, 0, 0));
        }
        nearest = fmin(nearest, sum / AGENTS);
    }
    shoal_destroy(sim);
    assert_between(nearest, 0, waypoint_radius);
}

int main(int argc, char **argv) {
    (void)argv;
    const struct CMUnitTest usual[] = {
        cmocka_unit_test(the_harmonics_sum_to_the_lobe),
        cmocka_unit_test(flocks_part_in_space),
        cmocka_unit_test(a_flock_with_a_weak_seek_finds_its_way_back),
        cmocka_unit_test(a_flock_that_a_column_turns_aside_still_arrives),
        cmocka_unit_test(flocks_part_among_more_than_a_cell_heeds),
        cmocka_unit_test(flocks_that_move_apart_barely_turn),
        cmocka_unit_test(a_flock_does_not_swerve_from_itself),
    };
    const struct CMUnitTest full[] = {
        cmocka_unit_test(a_flock_bends_round_a_column_long_before_it),
        cmocka_unit_test(flocks_part_in_the_plane),
        cmocka_unit_test(flocks_part_in_any_direction),
    };
    return argc > 1 ? cmocka_run_group_tests(full, NULL, NULL)
                    : cmocka_run_group_tests(usual, NULL, NULL);
}
