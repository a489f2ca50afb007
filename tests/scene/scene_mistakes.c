// Scenes that are wrong: each message has the file, line and column, and the cause.
#include "support/scratch.h"

// Each is one line.
#define DOMAIN "domain: {min: [0, 0, 0], max: [1, 1, 1]}\n"
#define FLOCK "flocks: [{name: birds, count: 10}]\n"
#define WATER "fluid: {spacing: 0.1, fill: {box: {min: [0, 0, 0], max: [1, 0.5, 1]}}}\n"
#define BALL "sphere: {center: [0, 0, 0], radius: 1}"

typedef struct mistake {
    const char *yaml, *place, *cause;
} mistake;

static void assert_all_refused(const mistake *m) {
    for (; m->yaml; m++) {
        assert_contains(scratch_refusal(span_of(m->yaml)), m->cause);
        assert_contains(last_error.message, printed("s.yaml%s: ", m->place).start);
    }
}

#define ALL_REFUSED(...) assert_all_refused((const mistake[]){__VA_ARGS__, {0}})

static void syntax(void **state) {
    (void)state;
    ALL_REFUSED({"# nothing\n", "", "the file is empty"},
                {"x,y,z\n", ":1:1", "this is not a scene"},
                {"domain:\n\tmax: [1, 1, 1]", ":2:1", "indented with a tab"},
                {"domain:\n  min: [0, 0, 0]\n \tmax: [1, 1, 1]", ":3:2", "indented with a tab"},
                {"domain:\n\xC2\xA0\xC2\xA0max: [1, 1, 1]", ":2:1", "no-break space"},
                {DOMAIN "seed:\xC2\xA0"
                        "3",
                 ":2:1", "no-break space"},
                {DOMAIN "seed = 3\n" FLOCK, ":2:1", "a colon and a space"},
                {DOMAIN "time: {end:5}", ":2:8", "a colon and a space"},
                {"flocks:\n - name: a\n    count: 3", ":3:10", "check the indentation"},
                {"gravity: [0, 0, 0\nseed: 1", ":2:5", "starts on line 1; is a bracket left open?"},
                {"a: \"C:\\meshes\"", ":1:7", "write a path with /"},
                {"seed: \x01", ":1:7", "control characters"},
                {DOMAIN FLOCK "---\n" DOMAIN, ":3:1", "a second document"},
                {"a: &a [*a]", ":1:8", "no complete anchor"},
                {DOMAIN FLOCK FLOCK, ":3:1", "flocks: is given twice, first on line 2"},
                {"{\"seed\": 1,\n \"seed\": 2}", ":2:2", "is given twice"},
                {"version: 2\nnovelty: 1", ":1:10", "reads version 1 of the scene format, not 2"});
}

static void unknown_keys_and_names_get_the_nearest(void **state) {
    (void)state;
    ALL_REFUSED(
        {"Seed: 3", ":1:1", "did you mean 'seed'?"},
        {"flocks:\n  - cohesoin: 1", ":2:5", "did you mean 'cohesion'?"},
        {"fluid: {viscosity: 1}", ":1:9", "did you mean 'kinematic_viscosity'? It is in m^2/s"},
        {"spacing: 1", ":1:1", "did you mean fluid.spacing?"},
        {"waves: {amplitude: 1}", ":1:9", "Here there are side, kind, height"},
        {"sinks:\n- box:\n  min: [0, 0, 0]", ":3:3", "did you mean box.min?"},
        {"time: {dt: 1}", ":1:8", "here there are end, step"},
        {"time.end: 3", ":1:1", "keys are nested"},
        {"flocks:\n  swifts: {count: 3}", ":2:3", "write '- name: swifts'"},
        {"probes: [{measure: presure}]", ":1:20", "did you mean 'pressure'?"},
        {DOMAIN "flocks: [{name: hawks}, {flee: hawk}]", ":2:32", "did you mean 'hawks'?"});
}

static void wrong_values(void **state) {
    (void)state;
    ALL_REFUSED(
        {"gravity: [0, .nan, 0]", ":1:14", "must be a number, not '.nan'"},
        {"time: {end: inf}", ":1:13", "must be a number"},
        {"time: {end: 1e30}", ":1:13", "beyond the limit of sizes"},
        {"time: {end: 10s}", ":1:13", "write the number alone, in s"},
        {"time:\n  end: 0,5", ":2:8", "write a decimal point"},
        {"time: {end: 0,5}", ":1:15", "numbers take a decimal point"},
        {"time: {step: 0}", ":1:14", "must be auto or a number, above 0"},
        {"time: 3", ":1:7", "must be a map of keys (end, step)"},
        {"fluid: {spacing: -0.1}", ":1:18", "above 0"},
        {"fluid: {}", ":1:8", "needs the key 'spacing'"},
        {"gravity: -9.81", ":1:10", "must be a vector"},
        {"gravity: [0 -9.81 0]", ":1:10", "put commas between them"},
        {"dimensions: 2\n" DOMAIN, ":2:15", "needs 2 components in a 2-D scene"},
        {"flocks: [{count: 1.5}]", ":1:18", "a whole number"},
        {"flocks: [{name: \"a\\nb\"}]", ":1:17", "without line breaks"},
        {"flocks: [{parameters: {a b: 1}}]", ":1:29", "a parameter's name"},
        {"emitters: [{position: [0, 0, 0], direction: [0, 0, 0]}]", ":1:45", "cannot be zero"},
        {"domain: {boundary: [wall, wall, [wall, periodic]]}", ":1:33", "both sides"});
}

static void values_that_do_not_go_together(void **state) {
    (void)state;
    ALL_REFUSED(
        {FLOCK, ":1:1", "needs a domain"}, {DOMAIN, ":1:1", "nothing to simulate"},
        {"domain: {min: [0, 2, 0], max: [1, 1, 1]}", ":1:9", "in y it has 2 and 1"},
        {DOMAIN "solids: [{box: {min: [1, 0, 0], max: [0, 1, 1]}}]", ":2:16",
         "min must be below max"},
        {DOMAIN "solids: [{" BALL ", box: {}}]", ":2:56", "cannot go with 'sphere'"},
        {DOMAIN "solids: [{name: a}]", ":2:10", "needs a shape"},
        {DOMAIN "flocks: [{speed: {min: 2, max: 1}}]", ":2:18", "above max"},
        {DOMAIN "flocks: [{name: a}, {name: a}]", ":2:28", "two flocks are named 'a'"},
        {DOMAIN "flocks: [{name: fluid}]", ":2:17", "a meaning of its own"},
        {DOMAIN "flocks: [{in_fluid: true}]", ":2:21", "the scene has no fluid"},
        {DOMAIN "flocks: [{spawn: {file: gone.csv}}]", ":2:25", "gone.csv: No such file"},
        {DOMAIN "flocks: [{spawn: {file: .}}]", ":2:25", "is a folder"},
        {DOMAIN "fluid: {spacing: 1, fill: {inside: a}}\nsolids: {name: a, " BALL "}", ":2:36",
         "needs 'container: true'"},
        {DOMAIN WATER "emitters: {position: [0, 0, 0], start: 2, stop: 1}", ":3:49",
         "comes before 'start'"},
        {DOMAIN FLOCK "probes: {measure: height, at: [0, 0, 0]}", ":3:9", "the scene has none"},
        {DOMAIN WATER
         "probes: [{name: u, measure: velocity, at: [0, 0, 0]},\n {name: u_x, measure: count}]",
         ":4:9", "also a column of the probe 'u'"},
        {DOMAIN FLOCK "view: {color_range: [1, 1]}", ":3:21", "two different values"});
}

static void a_fixed_step_far_beyond_stability_is_refused_before_any_run(void **state) {
    (void)state;
    shoal_scene *scene = scratch_scene(BYTES(DOMAIN WATER "time: {step: 1}"));
    uint64_t particles = 0, bytes = 0;
    assert_int_equal(shoal_estimate(scene, &particles, &bytes, &last_error), SHOAL_BAD_INPUT);
    assert_contains(last_error.message, "s.yaml:3:14: time.step: a step of 1 s is far beyond");
    shoal_scene_destroy(scene);
}

static void a_lattice_that_does_not_fit_its_period_gets_a_warning(void **state) {
    (void)state;
    for (int fits = 0; fits < 2; fits++) {
        shoal_scene *scene = scratch_scene(
            printed("domain: {max: [0.43, 2, 1], boundary: [periodic, wall, wall]}\n"
                    "fluid: {spacing: %s, fill: {box: {min: [0, 0, 0], max: [0.43, 1, 1]}}}",
                    fits ? "0.04777778" : "0.05"));
        if (fits) {
            assert_null(shoal_scene_warning_at(scene, 0));
        } else {
            assert_contains(shoal_scene_warning_at(scene, 0), "a spacing of 0.04777778 m");
        }
        shoal_scene_destroy(scene);
    }
}

static void what_is_probably_not_meant_gets_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"flocks: {model: vicsek, cohesion: 1}",
         ":2:35: flocks.0.cohesion: has no effect with model vicsek"},
        {"fluid: {solver: dfsph, spacing: 0.1, venting: 1}",
         "fluid.venting: has no effect with solver dfsph"},
        {"fluid: {spacing: 0.1}", "has no 'fill' and no emitter"},
        {"fluid: {spacing: 20, fill: {" BALL "}}", "smaller than one particle"},
        {FLOCK "solids: {" BALL ", density: 500}", "no effect without 'motion: free'"},
        {FLOCK "solids: {" BALL ", motion: free, center_of_mass: [0, -30, 0]}", "not an offset"},
        {WATER "solids: {sphere: {center: [0.5, 0.5, 0.5], radius: 0.001}, motion: free}",
         "may not float"},
        {FLOCK "sinks: {box: {min: [2, 0, 0], max: [3, 1, 1]}}", "wholly outside the domain"},
        {"fluid: {spacing: 0.1, sound_speed: 10, fill: {box: {min: [0, 0, 0], max: [1, 1, 1]}}}",
         "its density may vary by 20%"},
        {"fluid: {spacing: 0.1, fill: {box: {min: [0, 0, 0], max: [1, 0.2, 1]}}}",
         "only 2 spacings deep"},
        {"fluid: {spacing: 0.1, cfl: 2, fill: {box: {min: [0, 0, 0], max: [1, 1, 1]}}}",
         "too long for the sound"},
        {"fluid: {spacing: 0.095, fill: {box: {min: [0, 0, 0], max: [1, 1, 1]}}}",
         "a spacing of 0.0909091 m would fit"},
        {"fluid: {spacing: 0.1, fill: {box: {min: [0, 0, 0], max: [1, 1, 1]}}}\n"
         "solids: {sphere: {center: [0.5, 0.5, 0.5], radius: 0.15}, motion: free}",
         "only 3 spacings across"},
        {"gravity: [0, 0, 0]\nfluid: {spacing: 0.1, fill: {box: {min: [0, 0, 0], max: [1, 1, 1]}}}\n"
         "solids: {sphere: {center: [0.5, 0.5, 0.5], radius: 0.2}}\n"
         "emitters: {position: [0, 0.5, 0.5], direction: [1, 0, 0], radius: 0.4, speed: 1}\n"
         "sinks: {box: {min: [0.9, 0, 0], max: [1, 1, 1]}}",
         "be a void, and its drag not that of a body under water. Use 'openings'"},
        {WATER "probes: {measure: pressure, at: [0, -1, 0]}", "lies outside the domain"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        shoal_scene *scene = scratch_scene(printed(DOMAIN "%s", cases[i][0]));
        assert_contains(shoal_scene_warning_at(scene, 0), cases[i][1]);
        shoal_scene_destroy(scene);
    }
}

static void a_probe_that_is_buried_in_a_solid_gets_a_warning(void **state) {
    (void)state;
#define BLOCK "box: {min: [0.3, 0, 0.3], max: [0.8, 0.4, 0.8]}"
#define BANK "polygon: {points: [[0, 0], [1, 0], [1, 0.5]]}"
    static const struct {
        const char *solid, *probe;
        bool warns;
    } cases[] = {
        {BLOCK, "pressure, at: [0.5, 0.2, 0.5]", true},
        {BLOCK, "velocity, at: [0.5, 0, 0.5]", true},
        {BANK, "pressure, at: [0.7, 0, 0.5]", true},
        {BLOCK, "pressure, at: [0.3, 0, 0.5]", false},
        {BLOCK, "pressure, at: [0, 0, 0]", false},
        {BANK, "pressure, at: [0.7, 0.33, 0.5]", false},
        {BANK, "height, at: [0.7, 0, 0.5]", false},
        {BLOCK ", motion: {velocity: [0, 1, 0]}", "pressure, at: [0.5, 0.2, 0.5]", false},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        shoal_scene *scene = scratch_scene(printed(
            DOMAIN WATER "solids: {%s}\nprobes: {measure: %s}", cases[i].solid, cases[i].probe));
        const char *warning = shoal_scene_warning_at(scene, 0);
        if (cases[i].warns) {
            assert_contains(warning, "probe0.at: lies more than a spacing inside a solid");
        } else {
            assert_null(warning);
        }
        shoal_scene_destroy(scene);
    }
}

static void a_fill_that_is_left_no_place_gets_a_warning(void **state) {
    (void)state;
#define POOL "{box: {min: [0, 0, 0], max: [1, 0.5, 1]}}"
#define DROP(y) "{sphere: {center: [0.5, " #y ", 0.5], radius: 0.1}}"
#define LID(from, to) "{box: {min: [0, " #from ", 0], max: [1, " #to ", 1]}}"
    static const struct {
        const char *fills, *solids, *warned;
    } cases[] = {
        {POOL ", " DROP(0.8), LID(0.6, 1), "fill.1"},
        {DROP(0.8) ", " POOL, LID(0.6, 1), "fill.0"},
        {POOL ", " DROP(0.25), "", "fill.1"},
        {POOL ", " DROP(0.8), "{box: {min: [0, 0, 0], max: [1, 0.6, 1]}, container: true}",
         "fill.1"},
        {DROP(0.25) ", " POOL, "", NULL},
        {POOL, LID(0.02, 1), NULL}, // one layer is left
        {POOL ", " DROP(0.45), "", NULL},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        shoal_scene *scene =
            scratch_scene(printed(DOMAIN "fluid: {spacing: 0.02, fill: [%s]}\nsolids: [%s]",
                                  cases[i].fills, cases[i].solids));
        const char *warning = shoal_scene_warning_at(scene, 0);
        if (cases[i].warned) {
            assert_contains(warning, printed("%s: makes no particles", cases[i].warned).start);
        }
        assert_null(shoal_scene_warning_at(scene, cases[i].warned != NULL));
        shoal_scene_destroy(scene);
    }
}

static void an_unknown_scene_gets_the_nearest_built_in(void **state) {
    (void)state;
    shoal_scene *scene = NULL;
    assert_int_equal(shoal_scene_load("dambreak", NULL, 0, &scene, &last_error), SHOAL_BAD_INPUT);
    assert_contains(last_error.message, "did you mean 'dam-break'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(syntax),
        cmocka_unit_test(unknown_keys_and_names_get_the_nearest),
        cmocka_unit_test(wrong_values),
        cmocka_unit_test(values_that_do_not_go_together),
        cmocka_unit_test(a_fixed_step_far_beyond_stability_is_refused_before_any_run),
        cmocka_unit_test(a_lattice_that_does_not_fit_its_period_gets_a_warning),
        cmocka_unit_test(what_is_probably_not_meant_gets_a_warning),
        cmocka_unit_test(a_probe_that_is_buried_in_a_solid_gets_a_warning),
        cmocka_unit_test(a_fill_that_is_left_no_place_gets_a_warning),
        cmocka_unit_test(an_unknown_scene_gets_the_nearest_built_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
