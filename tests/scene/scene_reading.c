// Scenes that are right, in every form.
#include "models/flocks/model.h"
#include "modifiers/emitters/emitters.h"
#include "observers/probes/probes.h"
#include "scene/scene.h"
#include "simulation/parts.h"
#include "support/scratch.h"

#include <stdlib.h>

#define assert_vector(v, ...) assert_memory_equal(v, ((double[3]){__VA_ARGS__}), sizeof(double[3]))
#define assert_numbers(expected, ...)                                                              \
    assert_memory_equal(((double[]){__VA_ARGS__}), expected, sizeof((double[]){__VA_ARGS__}))
#define ARE(...) ((double[]){__VA_ARGS__})

static void check_world(const shoal_scene *s) {
    static const scene_boundary sides[3][2] = {
        {SCENE_WALL, SCENE_WALL}, {SCENE_WALL, SCENE_UNBOUNDED}, {SCENE_PERIODIC, SCENE_PERIODIC}};
    assert_int_equal(s->seed, UINT64_MAX);
    assert_vector(s->domain.max, 3.22, 1, 1);
    assert_memory_equal(s->domain.boundary, sides, sizeof sides);
    assert_true(s->domain.walls == SCENE_NO_SLIP && s->domain.motion.kind == SCENE_OSCILLATE);
    assert_vector(s->domain.motion.amplitude, 0.01, 0, 0);
    assert_vector(s->gravity, 0, -1.62, 0);
    assert_true(isnan(s->time_step));
    assert_numbers(ARE(4, 0.005, 1), s->end_time, s->probe_every, s->average_from);
    double target[3];
    assert_int_equal(shoal_scene_numbers(s, "view.camera.target", target, 3), 3);
    assert_vector(target, 1.6, 0.3, 0.5);
    assert_string_equal(shoal_scene_word(s, "view.color_by"), "pressure");
}

static void check_fluid(const scene_fluid *f) {
    assert_true(f->present && f->solver == SCENE_WCSPH && isnan(f->artificial_viscosity));
    assert_numbers(ARE(0.02, 1.5, 998, 1e-5, 30, 0.2, 0.07, 0.2, 0), f->spacing, f->smoothing,
                   f->density, f->kinematic_viscosity, f->sound_speed, f->cfl, f->surface_tension,
                   f->density_diffusion, f->shifting);
    assert_int_equal(f->fill_count, 3);
    assert_vector(f->fills[0].shape.max, 1.228, 0.55, 1);
    assert_vector(f->fills[0].velocity, 0.5, 0, 0);
    assert_vector(f->fills[1].particles->position[1], 2.02, 0.5, 0.5);
    assert_true(f->fills[2].inside == 2 && f->fills[2].depth == 0.093);
}

static void check_flocks(const scene_flock *f) {
    assert_true(f->count == 100000 && f->nearest == 7 && f->spawn.kind == SCENE_SPHERE);
    assert_numbers(ARE(0.05, 300, 0.02, 1, 2, 5, 0.1, 0.5, 0.3, 1.5, 1), f->radius,
                   f->field_of_view, f->separation_radius, f->cohesion, f->alignment, f->separation,
                   f->min_speed, f->max_speed, f->waypoint_radius, f->seek, f->long_range);
    assert_vector(f->waypoints[f->waypoint_count - 1], 1, 0.5, 0.5);
    assert_true(f->flee.count == 1 && f->flee.items[0] == 1);
    assert_true(f[1].count == 2 && f[1].chase.count == 1 && f[1].chase.items[0] == 0);
    assert_string_equal(model_of(&f[2])->is.name, "vicsek");
    assert_string_equal(model_of(&f[3])->is.name, "couzin");
    assert_true(f[3].in_fluid);
    assert_numbers(ARE(2, 0.03, 0.03), f[2].own[0], f[2].min_speed, f[2].max_speed);
    assert_numbers(ARE(0.01, 0.02, 0.14, 50), f[3].own[1], f[3].own[2], f[3].own[3], f[3].own[4]);
    assert_true(!model_of(&f[4])->source && f[4].parameters[0].value == 0.05);
    assert_string_equal(f[4].parameters[0].name, "gain");
}

static void check_solids(const scene_solid *s) {
    static const scene_motion_kind kinds[] = {SCENE_FIXED,    SCENE_FREE, SCENE_ROLL,
                                              SCENE_VELOCITY, SCENE_SPIN, SCENE_TABLE};
    for (size_t i = 0; i < LENGTH_OF(kinds); i++) {
        assert_int_equal(s[i].motion.kind, kinds[i]);
    }
    assert_vector(s[0].surface_velocity, 1, 0, 0);
    assert_true(s[1].density == 400 && s[1].walls == SCENE_NO_SLIP);
    assert_true(s[2].container && s[2].walls == SCENE_FREE_SLIP);
    assert_vector(s[2].shape.min, 2, 0, 0.4);
    assert_vector(s[2].shape.max, 2.9, 0.5, 0.5);
    assert_numbers(ARE(2, 4, 1.6), s[2].motion.about[0], s[2].motion.degrees, s[2].motion.period);
    assert_vector(s[3].shape.to, 2, 1, 0.5);
    assert_vector(s[3].motion.velocity, 0.1, 0, 0);
    assert_vector(s[4].motion.axis, 0, 1, 0);
    assert_true(isnan(s[4].motion.about[0]) && s[4].motion.degrees == 180);
    assert_true(s[5].motion.table_rows == 2 && s[5].motion.table[1].degrees == 10);
}

static void check_version_1(shoal_scene *s) {
    assert_contains(shoal_scene_warning_at(s, 0), "fill.0: makes no particles"); // outside the tank
    assert_null(shoal_scene_warning_at(s, 1));
    check_world(s);
    check_fluid(&s->fluid);
    check_flocks(s->flocks);
    check_solids(s->solids);
    const scene_emitter *e = emitters_in(s)->items;
    assert_vector(e->direction, 1, 0, 0);
    assert_numbers(ARE(SCENE_NONE, 0.05, 2, 1, 4), e->flock, e->radius, e->speed, e->start,
                   e->stop);
    assert_numbers(ARE(1, 0, 0.2, 5, INFINITY), e[1].flock, e[1].radius, e[1].size[1], e[1].rate,
                   e[1].stop);
    double corner[3] = {0};
    shoal_scene_numbers(s, "sinks.0.box.min", corner, 3);
    assert_vector(corner, 3, 0, 0);
    const scene_probe *p = probes_in(s)->items;
    static const scene_measure measures[] = {
        SCENE_PRESSURE,       SCENE_FLOW_VELOCITY, SCENE_HEIGHT,       SCENE_FRONT,
        SCENE_KINETIC_ENERGY, SCENE_COUNT,         SCENE_POLARIZATION, SCENE_ANGULAR_MOMENTUM,
        SCENE_POSITION,       SCENE_FORCE,         SCENE_TORQUE};
    for (size_t i = 0; i < LENGTH_OF(measures); i++) {
        assert_int_equal(p[i].measure, measures[i]);
    }
    assert_true(p[0].moves_with == 2 && p[1].moves_with == (int)s->solid_count);
    assert_true(p[3].along[2] == 1 && p[4].of_fluid && p[7].of_flock == 3 && p[9].of_solid == 3);
    shoal_scene_destroy(s);
}

static shoal_scene *version_1(void) {
    shoal_scene *scene = NULL;
    assert_ok(shoal_scene_load(FIXTURES "/version-1.yaml", NULL, 0, &scene, &last_error));
    return scene;
}

static void every_key_of_version_1_is_read(void **state) {
    (void)state;
    check_version_1(version_1());
}

static void a_copy_a_packed_scene_and_its_yaml_elsewhere_are_the_same(void **state) {
    (void)state;
    shoal_scene *scene = version_1(), *other = NULL;
    assert_ok(shoal_scene_copy(scene, &other, &last_error));
    check_version_1(other);
    char *yaml = NULL;
    assert_ok(shoal_scene_yaml(scene, &yaml, &last_error));
    check_version_1(scratch_scene(span_of(yaml)));
    free(yaml);
    text packed = {0};
    assert_ok(scene_pack(scene, NULL, sink_of_text(&packed), &last_error));
    assert_ok(scene_unpack(shoal_sections, (packed_scene){.bytes = {packed.data, packed.length}},
                           &other, &last_error));
    check_version_1(other);
    for (size_t length = 0; length < packed.length; length += 53) {
        assert_int_equal(scene_unpack(shoal_sections,
                                      (packed_scene){.bytes = {packed.data, length}}, &other, NULL),
                         SHOAL_BAD_INPUT);
    }
    text_free(&packed);
    shoal_scene_destroy(scene);
}

static char *yaml_of(shoal_scene *scene) {
    char *yaml = NULL;
    assert_ok(shoal_scene_yaml(scene, &yaml, &last_error));
    shoal_scene_destroy(scene);
    return yaml;
}

static void assert_means(span yaml, const char *expected) {
    char *resolved = yaml_of(scratch_scene(yaml));
    assert_string_equal(resolved, expected);
    free(resolved);
}

static void each_built_in_as_printed_or_resolved_is_the_same_scene(void **state) {
    (void)state;
    shoal_builtin builtin;
    size_t count = 0;
    for (; shoal_builtin_at(count, &builtin); count++) {
        shoal_scene *scene = NULL;
        assert_ok(shoal_scene_load(builtin.name, NULL, 0, &scene, &last_error));
        assert_null(shoal_scene_warning_at(scene, 0));
        char *resolved = yaml_of(scene);
        assert_means(span_of(builtin.yaml), resolved);
        assert_means(span_of(resolved), resolved);
        free(resolved);
    }
    assert_true(count >= 4);
}

static void any_encoding_of_yaml_or_json_is_the_same_scene(void **state) {
    (void)state;
    static const char *const forms[] = {
        "domain:\n  max: [1, 2, 3]\nflocks:\n  - name: a\n    count: 1000\n    speed: {min: 0.5, max: 0.5}\n",
        "%YAML 1.2\n---\ndomain: {max: [1, 2, 3], boundary: WALL}\n\t\n\t# one flock\n"
        "flocks: {name: 'a',\tcount: 1k, speed: \"0.5\", nearest: , in_fluid: no}\n...\n",
        "domain: {max: !!python/tuple [1, 2, 3]}\nflocks:\n- <<: {name: b, count: 1e3}\n  name: a\n"
        "  speed: {min: &slow 0.5, max: *slow}\n---\n",
        "\t{\n\t\"domain\": {\"max\": [1, 2, 3]},\n\t// one flock\n\t\"fluid\": null,\n"
        "\t\"flocks\":[{\"name\":\"\\u0061\",\"count\":1000.0,\"speed\":0.5}]\n}\n\t\n",
    };
    char *expected = yaml_of(scratch_scene(span_of(forms[0])));
    for (size_t i = 0; i < LENGTH_OF(forms); i++) {
        assert_means(span_of(forms[i]), expected);
        for (saved_as way = 0; way < WAYS_TO_SAVE; way++) {
            assert_means(saved(forms[i], way), expected);
        }
    }
    free(expected);
}

static void names_keep_their_characters(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"M\xF6we", "M\xC3\xB6we"},
        {"\"\\ud83d\\udc1f \\\\ud83d\"", "\xF0\x9F\x90\x9F \\ud83d"},
        {"'a: \"b\" #%s'", "a: \"b\" #%s"},
        {"\"null\"", "null"},
        {"007", "007"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        char *yaml = yaml_of(
            scratch_scene(printed("{domain: {max: [1, 1, 1]}, flocks: {name: %s}}", cases[i][0])));
        shoal_scene *scene = scratch_scene(span_of(yaml));
        assert_string_equal(scene->flocks[0].name, cases[i][1]);
        shoal_scene_destroy(scene);
        free(yaml);
    }
}

// Other readers of YAML take these for numbers, switches or null unless they are quoted.
static void written_yaml_is_compact_and_keeps_text_as_text(void **state) {
    (void)state;
    static const char *const names[] = {"null", "1e3",        "no",   "Y",    "a: b",
                                        "~",    "2026-01-01", ".inf", "a, b]"};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        char *yaml = yaml_of(scratch_scene(printed(
            "{domain: {max: [1, 1, 1]}, flocks: {name: '%s', model: custom, parameters: {on: 1, k: -2}}}",
            names[i])));
        const char quote = strchr(names[i], ':') ? '\'' : '"';
        assert_contains(yaml, strchr(names[i], ',')
                                  ? "name: a, b]\n"
                                  : printed("name: %c%s%c\n", quote, names[i], quote).start);
        assert_contains(yaml, "parameters: {\"on\": 1, k: -2}\n");
        assert_contains(yaml, "\ndomain:\n  min: [0, 0, 0]\n");
        assert_means(span_of(yaml), yaml);
        free(yaml);
    }
}

static void a_container_stands_for_the_domain(void **state) {
    (void)state;
    shoal_scene *scene = scratch_scene(BYTES(
        "dimensions: 2\nsolids: {name: jar, sphere: {center: [0, 1], radius: 2}, container: true}\n"
        "fluid: {spacing: 0.1, fill: {inside: jar}}"));
    assert_vector(scene->domain.min, -2, -1, 0);
    assert_vector(scene->gravity, 0, -9.81, 0);
    assert_int_equal(scene->domain.boundary[0][0], SCENE_UNBOUNDED);
    shoal_scene_destroy(scene);
}

int main(void) {
    if (!enter_test_locale()) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_of_version_1_is_read),
        cmocka_unit_test(a_copy_a_packed_scene_and_its_yaml_elsewhere_are_the_same),
        cmocka_unit_test(each_built_in_as_printed_or_resolved_is_the_same_scene),
        cmocka_unit_test(any_encoding_of_yaml_or_json_is_the_same_scene),
        cmocka_unit_test(names_keep_their_characters),
        cmocka_unit_test(written_yaml_is_compact_and_keeps_text_as_text),
        cmocka_unit_test(a_container_stands_for_the_domain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
