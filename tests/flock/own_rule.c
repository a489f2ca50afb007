// The user's own rule.
#include "compute/compute.h"
#include "flock/watching.h"
#include "support/scratch.h"

static shoal_scene *cube(void) {
    return scene_of("domain: {min: [0, 0, 0], max: [10, 10, 10], boundary: unbounded}\n"
                    "flocks: [{model: custom, count: 1000, radius: 2, parameters: {gain: 0.05}}]");
}

// Returns the state after it.
static particle_list check_step_of_circles(shoal_sim *sim, double gain) {
    const particle_list before = particles_of(sim);
    run_steps(sim, 1);
    const particle_list after = particles_of(sim);
    for (size_t i = 0; i < before.count; i++) {
        const vec3 place = position_of(&before.items[i]);
        vec3 sum = {0};
        double count = 0;
        bool close_call = false;
        for (size_t j = 0; j < before.count; j++) {
            const vec3 offset = vec3_sub(position_of(&before.items[j]), place);
            const double r = vec3_length(offset);
            close_call = close_call || fabs(r - 2) < 1e-5;
            if (r > 0 && r < 2) {
                sum = vec3_add(sum, vec3_scale(offset, gain * sin(-PI * r) / r));
                count++;
            }
        }
        const vec3 expected = vec3_add(place, vec3_scale(sum, 1 / fmax(count, 1)));
        assert_near(distance_between(position_of(&after.items[i]), expected), 0,
                    close_call ? 0.1 * gain : 3e-6);
    }
    free(before.items);
    return after;
}

static void the_worked_example_follows_its_formula_and_its_parameter(void **state) {
    (void)state;
    shoal_sim *sim = start_as(cube(), (shoal_desc){.rule_file = EXAMPLES "/circles.cl"});
    free(check_step_of_circles(sim, 0.05).items);
    assert_ok(shoal_set(sim, "flocks.0.parameters.gain", "0.2", &last_error));
    free(check_step_of_circles(sim, 0.2).items);
    shoal_destroy(sim);
}

// Its helpers have the names of Shoal's own.
static void a_rule_sees_ids_flocks_and_its_own_flocks_parameters(void **state) {
    (void)state;
    const char *rule = scratch_file(
        "ids.cl", BYTES("struct sums { float ids, flocks; };\n"
                        "typedef float range;\n"
                        "range add(range a, range b) { return a + b; }\n"
                        "void meet(agent self, other_agent other, struct sums *sums) {\n"
                        "    sums->ids = add(sums->ids, other.id);\n"
                        "    sums->flocks += other.flock * other.velocity.x;\n"
                        "}\n"
                        "void update(agent *self, struct sums sums, float dt) {\n"
                        "    const float own = self->parameters.a + self->parameters.b;\n"
                        "    self->velocity = (float3)(own, sums.ids + 100 * sums.flocks, 0);\n"
                        "    self->position.x = self->id + random_uniform(self);\n"
                        "} // with no line end"));
    shoal_sim *sim =
        start_as(scene_of("dimensions: 2\n"
                          "domain: {min: [0, 0], max: [1, 1], boundary: unbounded}\n"
                          "flocks: [{model: custom, count: 3, radius: 9, parameters: {a: 1}},\n"
                          "  {model: custom, count: 2, radius: 9,\n"
                          "   parameters: {b: 2, kernel: 3, a: 5, LANES: 4}}]"), // two unused
                 (shoal_desc){.rule_file = rule});
    run_steps(sim, 2);
    const particle_list end = particles_of(sim);
    for (int id = 0; id < 5; id++) {
        assert_near(end.items[id].velocity[0], id < 3 ? 1 : 7, 0);
        assert_near(end.items[id].velocity[1], 10 - id + (id < 3 ? 1400 : 700), 0);
        assert_between(end.items[id].position[0], id + 1e-6, id + 1);
    }
    free(end.items);
    shoal_destroy(sim);
}

static const char *refusal_of(const char *rule) {
    shoal_scene *scene = cube();
    shoal_sim *sim = NULL;
    assert_int_equal(
        shoal_create(&(shoal_desc){.scene = scene, .rule_file = rule}, &sim, &last_error),
        SHOAL_BAD_INPUT);
    shoal_scene_destroy(scene);
    return last_error.message;
}

// Each of these names means something else in Shoal's own kernels.
static void a_rule_may_declare_any_name(void **state) {
    (void)state;
    const char *rule = scratch_file(
        "names.cl",
        BYTES(
            "#define w 0.5f\n#define state (w + \\\n w)\n#ifndef DIMENSIONS\n#define DIMENSIONS 1\n#endif\n"
            "// void world(void);\nenum { PREFILTER = 2, touch, };\nconstant float x = DIMENSIONS, mover = 4;\n"
            "typedef struct grid { float PASS; } grid;\nfloat roll(grid g) { return g.PASS; }\n"
            "float chase(float drive) { return drive; }\nstruct sums { int n; };\n"
            "void meet(agent self, other_agent other, struct sums *sums) {}\n"
            "void update(agent *self, struct sums sums, float dt) {\n"
            "    self->velocity.x = state + PREFILTER + touch + x + mover + roll((grid){5});\n"
            "    self->velocity.y = chase(self->parameters.chase) + (random_uniform(self) < 1);\n"
            "}\n"));
    shoal_sim *sim =
        start_as(with(cube(), "flocks.0.parameters={chase: 6}"), (shoal_desc){.rule_file = rule});
    run_steps(sim, 1);
    const particle_list after = particles_of(sim);
    assert_true(after.items[0].velocity[0] == 18 && after.items[0].velocity[1] == 7);
    free(after.items);
    shoal_destroy(sim);
}

static void mistakes_are_named_with_their_place(void **state) {
    (void)state;
    const char *message = refusal_of(
        scratch_file("typo.cl", BYTES("struct sums { int count; };\n"
                                      "void meet(agent a, other_agent b, struct sums *s) {}\n"
                                      "void update(agent *a, struct sums s, float dt) {\n"
                                      "    a->position *= a->parameters.gian;\n"
                                      "}\n")));
    assert_contains(message, "typo.cl:4");
    assert_contains(message, "gian");
    assert_contains(refusal_of(scratch_file("open.cl", BYTES("void update(void) {"))), "open.cl:");
    assert_contains(refusal_of(scratch_file("empty.cl", BYTES(""))), "It must define");
    assert_contains(refusal_of(NULL), "--rule FILE.cl");
    assert_contains(refusal_of("absent.cl"), "absent.cl");
}

static void places_in_nvidias_logs_are_traced_to_the_users_file(void **state) {
    (void)state;
    text source = {0}, log = {0};
    text_printf(&source, "#define A 1\n");
    compute_append_file(&source, &(embedded_file){"ours.cl", "a\nb\n", 4});
    compute_append_file(&source, &(embedded_file){"mine.cl", "c\nd\n", 4});
    compute_append_log(&log, "<kernel>:9:15: error: d\n<kernel>:4:1: note: a\n", source.data);
    assert_string_equal(log.data, "mine.cl:2:15: error: d\nours.cl:1:1: note: a\n");
    text_free(&source);
    text_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_example_follows_its_formula_and_its_parameter),
        cmocka_unit_test(a_rule_sees_ids_flocks_and_its_own_flocks_parameters),
        cmocka_unit_test(a_rule_may_declare_any_name),
        cmocka_unit_test(mistakes_are_named_with_their_place),
        cmocka_unit_test(places_in_nvidias_logs_are_traced_to_the_users_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
