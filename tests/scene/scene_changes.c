// --set and -n.
#include "modifiers/emitters/emitters.h"
#include "scene/scene.h"
#include "support/scratch.h"

#define DOMAIN "domain: {max: [1, 1, 1]}\n"
#define WHOLE_DOMAIN "box: {min: [0, 0, 0], max: [1, 1, 1]}"

static double number_at(const shoal_scene *scene, const char *key) {
    double number = NAN;
    shoal_scene_numbers(scene, key, &number, 1);
    return number;
}

static void settings_reach_any_key(void **state) {
    (void)state;
    static const struct {
        const char *setting, *key;
        double value;
    } cases[] = {
        {"gravity=0,-1.6,0", "gravity.1", -1.6},
        {"gravity=[0, 0, 2]", "gravity.2", 2},
        {"gravity.x=3", "gravity.0", 3},
        {"gravity=null", "gravity.1", -9.81},
        {"flocks.birds.cohesion=2", "flocks.0.cohesion", 2},
        {"flocks.0.count=2k", "flocks.birds.count", 2000},
        {"flocks.birds.speed=3", "flocks.0.speed.min", 3},
        {"flocks.birds.speed.max=4", "flocks.0.speed.min", 3},
        {"flocks.birds.waypoints=0.5,0.25,0", "flocks.0.waypoints.0.1", 0.25},
        {"flocks.1={model: custom}", "flocks.flock1.count", 1000},
        {"flocks.flock1.parameters.gain=5", "flocks.1.parameters.gain", 5},
        {"fluid.spacing=0.1", "fluid.density", 1000},
        {"solids.0.sphere={center: [0, 0, 0], radius: 1}", "solids.0.sphere.radius", 1},
        {"solids.0.box={min: [0, 0, 0], max: [1, 1, 2]}", "solids.0.box.max.2", 2},
    };
    shoal_scene *scene = scene_of(DOMAIN "flocks: {name: birds}");
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_near(number_at(with(scene, "%s", cases[i].setting), cases[i].key), cases[i].value,
                    0);
    }
    with(with(scene, "domain.boundary=wall,[wall,unbounded],wall"), "domain.boundary.z=periodic");
    assert_int_equal(scene->domain.boundary[1][1], SCENE_UNBOUNDED);
    assert_int_equal(scene->domain.boundary[2][0], SCENE_PERIODIC);
    shoal_scene_destroy(scene);
}

static void one_component_is_set_and_the_others_keep_their_defaults(void **state) {
    (void)state;
    static const char jar[] =
        "solids: [{sphere: {center: [1, 2, 3], radius: 1}, container: true, motion: {spin: {period: 1}}}]\n";
    static const char flat[] =
        "dimensions: 2\ndomain: {max: [1, 1]}\nsolids: {mesh: {file: 'builtin:hull'}}\n";
    static const struct {
        const char *scene, *setting, *key;
        size_t count;
        double value[3];
    } cases[] = {
        {DOMAIN, "domain.min.y=-0.2", "domain.min", 3, {0, -0.2, 0}},
        {DOMAIN, "view.camera.target.2=3", "view.camera.target", 3, {0.5, 0.5, 3}},
        {DOMAIN "emitters: {position: [0, 0, 0]}\n",
         "emitters.0.direction.x=2",
         "emitters.0.direction",
         3,
         {2, -1, 0}},
        {jar, "domain.max.y=9", "domain.max", 3, {2, 9, 4}},
        {jar, "domain.max.y=9", "domain.min", 3, {0, 1, 2}},
        {jar, "solids.0.motion.spin.about.x=0", "solids.0.motion.spin.about", 3, {0, 2, 3}},
        {flat, "domain.min.x=-1", "domain.min", 2, {-1, 0}},
        {flat, "solids.0.mesh.position.z=0.01", "solids.0.mesh.position", 3, {0, 0, 0.01}},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        shoal_scene *scene = with(scene_of("%sflocks: {}", cases[i].scene), "%s", cases[i].setting);
        double value[3] = {0};
        assert_int_equal(shoal_scene_numbers(scene, cases[i].key, value, 3), cases[i].count);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(value[axis], cases[i].value[axis], 0);
        }
        shoal_scene_destroy(scene);
    }
    shoal_scene *scene = with(scene_of("%sflocks: {}", jar), "domain.min.y=-1");
    with(with(scene, "solids.0.sphere.radius=2"), "domain.boundary.y=wall");
    assert_true(scene->domain.min[0] == -1 && scene->domain.min[1] == -1 &&
                scene->domain.min[2] == 1);
    assert_int_equal(scene->domain.boundary[0][0], SCENE_UNBOUNDED);
    shoal_scene_destroy(scene);
}

static void a_wrong_setting_is_named_and_changes_nothing(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"gravty", "0,0,0", "setting gravty: unknown key; did you mean 'gravity'?"},
        {"flocks.bird.count", "1", "has no entry 'bird'; did you mean 'birds'?"},
        {"flocks.2.count", "1", "it has 1, counted from 0"},
        {"flocks.count", "1", "as in flocks.0.count"},
        {"flocks[0].count", "1", "as in flocks.0.count"},
        {"flocks.0.count", "many", "setting flocks.birds.count: must be a whole number"},
        {"seed.low", "1", "is one value"},
        {"time.end", "0,5", "write a decimal point"},
        {"gravity", "[0, 0", "setting gravity: "},
        {"flocks.0.color.1", "1", "flocks.birds.color: needs all its components"},
        {"domain.motion.velocity.x", "1", "it has no default, so give the whole vector"},
        {"domain.min.y", "low", "setting domain.min.1: must be a number"},
        {"domain.min", "2,0,0", "min must be below max"},
    };
    shoal_scene *scene = scene_of(DOMAIN "flocks: {name: birds, count: 7}");
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_int_equal(shoal_scene_set(scene, cases[i][0], cases[i][1], &last_error),
                         SHOAL_BAD_INPUT);
        assert_contains(last_error.message, cases[i][2]);
        assert_true(scene->flocks[0].count == 7 && scene->domain.min[0] == 0);
    }
    shoal_scene_destroy(scene);
}

static void settings_are_checked_only_together(void **state) {
    (void)state;
    const char *const settings[] = {"dimensions=2", "domain.max=4,4"};
    shoal_scene *scene = NULL;
    const char *path = scratch_file("s.yaml", BYTES(DOMAIN "flocks: {}"));
    assert_ok(shoal_scene_load(path, settings, 2, &scene, &last_error));
    assert_int_equal(scene->dimensions, 2);
    shoal_scene_destroy(scene);
}

static shoal_scene *rescaled(shoal_scene *scene, uint64_t particles) {
    assert_ok(shoal_scene_rescale(scene, particles, NULL, 0, &last_error));
    return scene;
}

static double particles_in(shoal_scene *scene) {
    uint64_t particles = 0, bytes = 0;
    assert_ok(shoal_estimate(scene, &particles, &bytes, &last_error));
    shoal_scene_destroy(scene);
    return (double)particles;
}

static void rescaling_counts_what_is_really_filled(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "fluid: {spacing: 0.1, fill: {box: {min: [-5, -5, -5], max: [5, 0.5, 5]}}}",
        "fluid: {spacing: 0.1, fill: [{" WHOLE_DOMAIN "}, {" WHOLE_DOMAIN "}]}",
        "fluid: {spacing: 0.1, fill: {" WHOLE_DOMAIN "}}\nflocks: {count: 500}\n"
        "solids: {sphere: {center: [0.5, 0.5, 0.5], radius: 0.5}}",
        "fluid: {spacing: 0.1, fill: {inside: jar, depth: 0.3}}\n"
        "solids: {name: jar, container: true, sphere: {center: [0.5, 0.5, 0.5], radius: 0.5}}",
        "fluid: {spacing: 1e-4, fill: {" WHOLE_DOMAIN "}}",
    };
    for (size_t i = 0; i < LENGTH_OF(scenes); i++) {
        assert_near(particles_in(rescaled(scene_of(DOMAIN "%s", scenes[i]), 50000)), 50000, 2500);
    }
}

static void rescaling_keeps_neighbours_and_the_balance_of_forces(void **state) {
    (void)state;
    shoal_scene *scene = scene_of(
        DOMAIN "time: {step: 0.01}\nflocks: {count: 1000, radius: 0.1,"
               " separation_radius: 0.04, cohesion: 1, alignment: 2, separation: 5, speed: 3}");
    char changes[512];
    assert_ok(shoal_scene_rescale(scene, 8000, changes, sizeof changes, &last_error));
    assert_string_equal(changes,
                        "flocks.flock0.count=8000 flocks.flock0.radius=0.05 "
                        "flocks.flock0.separation_radius=0.02 flocks.flock0.cohesion=4 "
                        "flocks.flock0.alignment=4 flocks.flock0.separation=10 time.step=0.005");
    assert_ok(shoal_scene_rescale(scene, 8000, changes, sizeof changes, &last_error));
    assert_string_equal(changes, "");
    shoal_scene_destroy(scene);

    scene = rescaled(
        scene_of(
            "{dimensions: 2, domain: {max: [7, 7]}, flocks: {model: vicsek, count: 100, radius: 1}}"),
        400);
    assert_true(scene->flocks[0].radius == 0.5 && scene->flocks[0].max_speed == 0.015);
    shoal_scene_destroy(scene);
}

static void rescaling_keeps_periods_whole_and_jets_as_wide(void **state) {
    (void)state;
    shoal_scene *scene = scene_of("domain: {max: [1, 1, 0.6], boundary: periodic}\n"
                                  "fluid: {spacing: 0.05, fill: {" WHOLE_DOMAIN "}}\n"
                                  "emitters: {position: [0.5, 0.5, 0.5]}");
    const double spacing = rescaled(scene, 100000)->fluid.spacing;
    assert_near(1 / spacing, 55, 1e-6);
    assert_near(0.6 / spacing, 33, 1e-6);
    assert_near(emitters_in(scene)->items[0].radius, 0.15, 1e-12);
    shoal_scene_destroy(scene);
}

static void a_scene_that_starts_empty_is_rescaled_by_what_it_emits(void **state) {
    (void)state;
    shoal_scene *scene =
        scene_of(DOMAIN "fluid: {spacing: 0.05}\nemitters: {position: [0.5, 0.9, 0.5]}");
    assert_between(rescaled(scene, 250000)->fluid.spacing, 0.005, 0.02);
    shoal_scene_destroy(scene);
}

static void particles_from_a_file_are_not_rescaled(void **state) {
    (void)state;
    scratch_file("p.csv", BYTES("0.5 0.5 0.5\n"));
    shoal_scene *scene = scratch_scene(BYTES(DOMAIN "fluid: {spacing: 0.1, fill: {file: p.csv}}"));
    assert_int_equal(shoal_scene_rescale(scene, 100, NULL, 0, &last_error), SHOAL_BAD_INPUT);
    assert_contains(last_error.message, "taken as given");
    rescaled(with(scene, "flocks.0.count=10"), 101);
    assert_true(scene->fluid.spacing == 0.1 && scene->flocks[0].count == 100);
    shoal_scene_destroy(scene);
}

static bool is_listed_as_live(const shoal_scene *scene, const char *path) {
    shoal_key key;
    bool found = false;
    for (size_t i = 0; shoal_scene_live_key_at(scene, i, &key); i++) {
        found = found || same_word(key.path, path);
    }
    return found;
}

static void only_live_keys_with_an_effect_are_listed(void **state) {
    (void)state;
    shoal_scene *scene = scene_of(DOMAIN "flocks: {name: birds}\nsolids: {" WHOLE_DOMAIN "}");
    assert_true(is_listed_as_live(scene, "flocks.birds.cohesion"));
    assert_false(is_listed_as_live(scene, "flocks.birds.count"));
    assert_false(is_listed_as_live(scene, "flocks.birds.seek"));
    assert_false(is_listed_as_live(scene, "gravity"));
    assert_true(is_listed_as_live(with(scene, "solids.0.motion=free"), "gravity"));
    shoal_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_reach_any_key),
        cmocka_unit_test(one_component_is_set_and_the_others_keep_their_defaults),
        cmocka_unit_test(a_wrong_setting_is_named_and_changes_nothing),
        cmocka_unit_test(settings_are_checked_only_together),
        cmocka_unit_test(only_live_keys_with_an_effect_are_listed),
        cmocka_unit_test(rescaling_counts_what_is_really_filled),
        cmocka_unit_test(rescaling_keeps_neighbours_and_the_balance_of_forces),
        cmocka_unit_test(rescaling_keeps_periods_whole_and_jets_as_wide),
        cmocka_unit_test(a_scene_that_starts_empty_is_rescaled_by_what_it_emits),
        cmocka_unit_test(particles_from_a_file_are_not_rescaled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
