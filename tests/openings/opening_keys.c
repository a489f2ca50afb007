// What a scene makes of its openings: tables, mistakes, doubts, and the speed to expect.
#include "models/fluid/speeds.h"
#include "modifiers/openings/openings.h"
#include "support/scratch.h"

#define FLAT "dimensions: 2\ndomain: {max: [2, 1]}\n"
#define POOL FLAT "fluid: {spacing: 0.02, fill: {box: {min: [0, 0], max: [2, 0.4]}}}\n"
#define PIPE                                                                                       \
    FLAT "gravity: [0, 0]\nfluid: {spacing: 0.02, fill: {box: {min: [0, 0], max: [2, 1]}}}\n"

static void mistakes_are_refused_with_their_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {FLAT "fluid: {spacing: 0.02, solver: dfsph}\nopenings: {side: x-, level: 0.2}",
         "dfsph does not take openings"},
        {FLAT "flocks: {count: 1}\nopenings: {side: x-, level: 0.2}", "has no 'fluid'"},
        {POOL "openings: {side: x-}", "needs one of velocity, discharge, level and pressure"},
        {POOL "openings: {side: z-, level: 1}", "has no side z-"},
        {POOL "openings: {side: x-, discharge: 1, velocity: [1, 0]}", "give one or the other"},
        {POOL "openings: {side: x-, level: 1, pressure: 0}", "give one or the other"},
        {POOL "openings: {side: x-, level: high}", "a number or {file: ...}"},
        {POOL "openings: {side: x-, level: {file: absent.csv}}", "absent.csv"},
        {PIPE "openings: {side: x-, level: 1}", "needs gravity"},
        {POOL "openings: [{side: x-, level: 1}, {side: x-, pressure: 0}]", "overlaps the opening"},
        {POOL "openings: {side: x-, level: 1, within: {min: [1, 0]}}",
         "does not reach the side x-"},
        {POOL "openings: {side: x-, level: 1, within: {min: [0, 2]}}", "less than a spacing wide"},
        {POOL "openings: {side: x-, level: 1}\nsolids: {box: {min: [0, 0], max: [0.1, 1]}}",
         "blocked by solids"},
        {POOL "openings: {side: x-, level: 0.4}\nwaves: {side: x-, height: 0.1, period: 1.5}",
         "the paddle of a wave maker"},
        {"domain: {max: [1, 1, 1], boundary: periodic}\nfluid: {spacing: 0.1}\nopenings: {side: x-, pressure: 0}",
         "repeats along x"},
        {"domain: {max: [1, 1, 1], motion: {velocity: [1, 0, 0]}}\nfluid: {spacing: 0.1}\nopenings: {side: x-, pressure: 0}",
         "stands still"},
        {"domain: {max: [1, 1, 1]}\nfluid: {spacing: 1.0e-5}\nopenings: {side: x-, pressure: 0}",
         "the limit is 1000000"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_contains(scratch_refusal(span_of(cases[i][0])), cases[i][1]);
        assert_contains(last_error.message, "s.yaml:");
    }
}

static void doubtful_openings_get_a_warning_and_sound_ones_none(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {POOL "openings: {side: x+, level: -1}", "not a depth"},
        {POOL "openings: {side: x+, level: 123}", "its unit and its datum"},
        {POOL "openings: {side: x+, level: -9999}", "its unit and its datum"},
        {POOL "openings: {side: x-, discharge: 0.1, level: 123}", "its unit and its datum"},
        {FLAT "fluid: {spacing: 0.02}\nopenings: {side: x-, velocity: [0.2, 0]}", "dry channel"},
        {PIPE "openings: [{side: x-, velocity: [1, 0]}, {side: x+, discharge: -0.5}]",
         "has no way out"},
        {PIPE "openings: [{side: x-, velocity: [1, 0]}, {side: x+, discharge: -1}]", NULL},
        {POOL "openings: {side: x-, discharge: 80}", "over 80 m/s; is it in m^2/s?"},
        {POOL "openings: {side: x-, discharge: 800}", "over 800 m/s"},
        {POOL "openings: {side: x+, pressure: 101325}", "absolute"},
        {POOL "openings: {side: x+, pressure: -10}", "counts as 0"},
        {POOL "openings: {side: x+, level: 0.4, profile: log}", "has no effect"},
        {POOL "openings: {side: y-, discharge: 1, level: 0.4}", "runs full"},
        {POOL "openings: {side: x-, discharge: 1, within: {max: [0, 0.04]}}",
         "only 2 spacings wide"},
        {PIPE "openings: {side: x-, velocity: [1, 0]}", "has no way out"},
        {FLAT "fluid: {spacing: 0.02, fill: {box: {min: [0, 0], max: [2, 1]}}}\n"
              "openings: [{side: x-, velocity: [1, 0]}, {side: x+, pressure: 0}]",
         "it will drain"},
        {FLAT "fluid: {spacing: 0.02}\nopenings: {side: x-, discharge: 0.1}", NULL},
        {PIPE "openings: [{side: x-, velocity: [1, 0]}, {side: x+, pressure: 0}]\n"
              "solids: {sphere: {center: [1, 0.5], radius: 0.1}}",
         NULL},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        shoal_scene *scene = scratch_scene(span_of(cases[i][0]));
        if (cases[i][1]) {
            assert_contains(shoal_scene_warning_at(scene, 0), cases[i][1]);
        } else {
            assert_null(shoal_scene_warning_at(scene, 0));
        }
        shoal_scene_destroy(scene);
    }
}

static void assert_last_row(const shoal_scene *scene, size_t count, double time, double value) {
    const scene_series *series = &openings_in(scene)->items[0].value;
    assert_int_equal(series->count, count);
    assert_near(series->rows[count - 1].time, time, 1e-9);
    assert_near(series->rows[count - 1].value[0], value, 1e-9);
}

static void any_value_may_be_a_table_with_units(void **state) {
    (void)state;
    static const struct {
        const char *key, *table;
        double time, value;
    } cases[] = {
        {"discharge", "time (min),Q (l/s)\n0,0\n0.1,50\n", 6, 0.05},
        {"discharge", "0 0\n2 0.25\n", 2, 0.25},
        {"level", "t;stage [cm]\n0;40\n3;42,5\n", 3, 0.425},
        {"pressure", "pressure_kPa,time\n0,0\n1.5,4\n", 4, 1500},
        {"level", "time (days),WSE (m AOD)\n0,0.4\n0.5,0.5\n", 43200, 0.5},
        {"pressure", "time,p (mH2O)\n0,0\n1,2\n", 1, 19613.3},
        {"velocity", "time,vx\n0,0\n1,0.5\n", 1, 0.5},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        scratch_file("t.csv", span_of(cases[i].table));
        shoal_scene *scene =
            scratch_scene(printed(POOL "openings: {side: x-, %s: {file: t.csv}}", cases[i].key));
        assert_last_row(scene, 2, cases[i].time, cases[i].value);
        shoal_scene_destroy(scene);
    }
    scratch_file("t.csv", BYTES("time,level\n1,0\n1,1\n"));
    assert_contains(scratch_refusal(BYTES(POOL "openings: {side: x-, level: {file: t.csv}}")),
                    "t.csv:3");
    static const char *const dated[] = {"time,level\n00:00,0.4\n00:15,0.5\n",
                                        "Date,level\n2024-01-31,0.4\n2024-02-01,0.5\n",
                                        "Date,Tide\n31/01/2024 06:00,0.4\n"};
    for (size_t i = 0; i < LENGTH_OF(dated); i++) {
        scratch_file("t.csv", span_of(dated[i]));
        assert_contains(scratch_refusal(BYTES(POOL "openings: {side: x-, level: {file: t.csv}}")),
                        "dates and times of day are not read");
    }
}

static void a_setting_turns_a_value_into_a_table_and_back(void **state) {
    (void)state;
    scratch_file("t.csv", BYTES("a,b\n0,1\n5,2\n"));
    shoal_scene *scene =
        scratch_scene(BYTES(POOL "openings: {name: in, side: x-, velocity: [1, 0]}"));
    assert_last_row(with(scene, "openings.in.velocity.x=0.5"), 1, 0, 0.5);
    with(scene, "openings.in.discharge={file: t.csv, columns: {time: a, discharge: b}}");
    assert_last_row(with(scene, "openings.in.discharge.scale=0.1"), 2, 5, 0.2);
    assert_last_row(with(scene, "openings.in.discharge=0.3"), 1, 0, 0.3);
    shoal_scene_destroy(scene);
}

// Checkpoints and the scene.yaml of --out are made from that text.
static void tables_outlast_being_written_as_yaml(void **state) {
    (void)state;
    scratch_file("t.csv", BYTES("time,vx,level,b\n0,1,0.4,0\n5,2,0.5,7\n"));
    shoal_scene *scene = scratch_scene(BYTES(
        POOL "openings:\n- {side: x-, velocity: {file: t.csv, scale: 0.5}, level: {file: t.csv}}\n"
             "- {side: x+, pressure: {file: t.csv, columns: {pressure: b}}}"));
    char *yaml = NULL;
    assert_ok(shoal_scene_yaml(scene, &yaml, &last_error));
    shoal_scene *again = scratch_scene(span_of(yaml));
    assert_last_row(again, 2, 5, 1);
    assert_int_equal(openings_in(again)->items[0].level.count, 2);
    assert_near(openings_in(again)->items[1].value.rows[1].value[0], 7, 0);
    free(yaml);
    shoal_scene_destroy(again);
    shoal_scene_destroy(scene);
}

static void the_speed_to_expect_allows_for_each_kind(void **state) {
    (void)state;
    const struct {
        const char *yaml;
        double speed;
    } cases[] = {
        {PIPE
         "openings: [{side: x-, velocity: [2, 0], profile: parabolic}, {side: x+, pressure: 0}]",
         3},
        {PIPE
         "openings: [{side: x-, discharge: 1, within: {max: [0, 0.2]}}, {side: x+, pressure: 0}]",
         5},
        {PIPE "time: {end: 10}\nopenings: [{side: x-, pressure: 400}, {side: x+, pressure: 0}]", 2},
        {POOL "openings: {side: x-, level: 3}", sqrt(2 * 9.81 * 3)},
        {POOL "openings: {side: x-, discharge: 0.4}", sqrt(1 + 2 * 9.81 * 1)}, // it fills the tank
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        shoal_scene *scene = scratch_scene(span_of(cases[i].yaml));
        assert_near(expected_speed(scene), cases[i].speed, 0.01 * cases[i].speed);
        shoal_scene_destroy(scene);
    }
}

static void a_scene_that_starts_dry_is_rescaled_by_the_water_to_come(void **state) {
    (void)state;
    shoal_scene *scene =
        scratch_scene(BYTES(FLAT "fluid: {spacing: 0.02}\nopenings: {side: x-, level: 0.5}"));
    assert_ok(shoal_scene_rescale(scene, 10000, NULL, 0, &last_error));
    assert_near(scene->fluid.spacing, 0.01, 2e-4);
    shoal_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_refused_with_their_cause),
        cmocka_unit_test(doubtful_openings_get_a_warning_and_sound_ones_none),
        cmocka_unit_test(any_value_may_be_a_table_with_units),
        cmocka_unit_test(a_setting_turns_a_value_into_a_table_and_back),
        cmocka_unit_test(tables_outlast_being_written_as_yaml),
        cmocka_unit_test(the_speed_to_expect_allows_for_each_kind),
        cmocka_unit_test(a_scene_that_starts_dry_is_rescaled_by_the_water_to_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
