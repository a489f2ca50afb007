// One line declares a field, and all else follows. Here a part that Shoal does not have adds three.
#include "simulation/parts.h"
#include "simulation/saved_state.h"
#include "simulation/simulation.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

static shoal_status declare(shoal_scene *scene) {
    static const field fields[] = {
        {"dye", SHOAL_FLOAT32, .unit = "kg/m^3", .start = 0.5},
        {"age", SHOAL_INT32, .start = -1},
        {"spin", SHOAL_FLOAT32, .flags = FIELD_VECTOR},
        {0},
    };
    return scene_add_fields(scene, SHOAL_FLUID, fields);
}

static const part_type marker_part = {.section.declare = declare, .size = sizeof(part)};

enum { COUNT = 100 };

static shoal_status parse(span yaml, shoal_scene **scene) {
    static const scene_section *sections[MAX_PARTS] = {&marker_part.section};
    for (size_t i = 0; shoal_sections[i]; i++) {
        sections[i + 1] = shoal_sections[i];
    }
    return scene_parse(sections, "test.yaml", yaml, scene, &last_error);
}

static const char block[] = "{box: {min: [0, 0], max: [0.2, 0.2]}}";

static span tank_text(const char *fill, const char *more) {
    return printed(
        "dimensions: 2\ndomain: {max: [1, 1]}\nfluid: {solver: dfsph, spacing: 0.02, fill: [%s]}\n%s",
        fill, more);
}

static shoal_sim *tank(const char *fill, const char *more) {
    shoal_scene *scene = NULL;
    assert_ok(parse(tank_text(fill, more), &scene));
    return start(scene);
}

typedef struct marks {
    float dye[COUNT];
    int32_t age[COUNT];
    float spin[COUNT][3];
} marks;

static marks marks_by_id(void) {
    marks m = {0};
    for (int i = 0; i < COUNT; i++) {
        m.dye[i] = (float)i / 3;
        m.age[i] = i - 7;
        m.spin[i][0] = 3 * (float)i, m.spin[i][1] = -4 * (float)i;
    }
    return m;
}

static void transfer_marks(shoal_sim *sim, marks *m, bool writes) {
    const shoal_array arrays[] = {{"dye", sizeof m->dye, .data = m->dye},
                                  {"age", sizeof m->age, .data = m->age},
                                  {"spin", sizeof m->spin, .data = m->spin}};
    assert_ok((writes ? shoal_write : shoal_read)(sim, SHOAL_FLUID, arrays, 3, &last_error));
}

static shoal_sim *marked_tank(const char *more) {
    shoal_sim *sim = tank(block, more);
    marks m = marks_by_id();
    transfer_marks(sim, &m, true);
    run_steps(sim, 30);
    return sim;
}

static void assert_marked(shoal_sim *sim) {
    marks found, expected = marks_by_id();
    transfer_marks(sim, &found, false);
    assert_memory_equal(&found, &expected, sizeof found);
}

static void it_is_listed_starts_at_its_value_and_is_hashed(void **state) {
    (void)state;
    shoal_sim *sim = tank(block, "");
    const shoal_field_info *dye = shoal_scene_field_at(shoal_state_of(sim)->scene, 3);
    assert_string_equal(dye->name, "dye");
    assert_true(dye->type == SHOAL_FLOAT32 && dye->components == 1 &&
                dye->kinds == 1 << SHOAL_FLUID);
    marks m;
    transfer_marks(sim, &m, false);
    assert_true(m.dye[99] == 0.5 && m.age[0] == -1 && m.spin[5][1] == 0);
    const uint64_t before = hash_of(sim);
    m.age[42] = 0;
    transfer_marks(sim, &m, true);
    assert_true(hash_of(sim) != before);
    shoal_destroy(sim);
}

static void it_stays_with_its_particle_and_leaves_the_flow_alone(void **state) {
    (void)state;
    shoal_sim *sim = marked_tank("");
    shoal_sim *plain = start(scene_of("%s", tank_text(block, "").start));
    run_steps(plain, 30);
    assert_marked(sim);
    const particle_list with_fields = particles_of(sim), without = particles_of(plain);
    for (size_t i = 0; i < COUNT; i++) {
        assert_near(with_fields.items[i].position[0], without.items[i].position[0], 1e-6);
    }
    free(with_fields.items);
    free(without.items);
    shoal_destroy(plain);
    shoal_destroy(sim);
}

static void probes_and_colours_read_it(void **state) {
    (void)state;
    shoal_sim *sim = marked_tank(
        "view: {color_by: spin}\nprobes:\n"
        "- {name: s, measure: sum, field: age}\n- {name: m, measure: mean, field: dye}\n"
        "- {name: low, measure: min, field: spin}\n- {name: high, measure: max, field: spin_x}\n");
    assert_true(column_of(sim, "s")->last == 4950 - 700);
    assert_near(column_of(sim, "m")->last, 49.5 / 3, 1e-4);
    assert_true(column_of(sim, "low_x")->last == 0 && column_of(sim, "low_y")->last == -396);
    assert_true(column_of(sim, "high")->last == 297);

    struct {
        uint32_t id[2];
        float shown;
    } rows[COUNT];
    compute *c = &sim->engine.compute;
    cl_mem packed = compute_buffer(c, sizeof rows);
    assert_ok(shoal_pack(sim, SHOAL_FLUID, (shoal_field[]){SHOAL_ID, SHOAL_SHOWN}, 2, packed,
                         &last_error));
    compute_read(c, packed, 0, rows, sizeof rows);
    for (size_t i = 0; i < COUNT; i++) {
        assert_near(rows[i].shown, 5.0 * rows[i].id[0], 1e-3);
    }
    compute_release(c, &packed);
    shoal_destroy(sim);
}

static void files_have_it_and_give_it_back(void **state) {
    (void)state;
    shoal_sim *sim = marked_tank("");
    const char *const files[][2] = {
        {"marked.csv", "pressure,dye,age,spin_x,spin_y,spin_z\n"},
        {"marked.ply", "property int group\nproperty float dye\nproperty int age\n"},
        {"marked.vtp", "type=\"Int32\" Name=\"age\""}};
    for (size_t k = 0; k < 3; k++) {
        const char *path = scratch_file(files[k][0], BYTES(""));
        assert_ok(shoal_export(sim, path, &last_error));
        text content = {0}, fill = {0};
        assert_ok(file_read(path, 1 << 20, &content, &last_error));
        assert_contains(content.data, files[k][1]);
        text_printf(&fill, "{file: '%s'}", path);
        if (k < 2) {
            shoal_sim *again = tank(fill.data, "");
            assert_marked(again);
            shoal_destroy(again);
        }
        text_free(&content);
        text_free(&fill);
    }
    shoal_destroy(sim);
}

static void a_vector_follows_the_axes_of_the_positions(void **state) {
    (void)state;
    text fill = {0};
    text_printf(&fill, "{file: '%s', columns: {y: z}, scale: {x: 0.001, y: -0.001}}",
                scratch_file("xz.csv", BYTES("x,y,z,spin_x,spin_y,spin_z\n100,0,-100,3,0,4\n")));
    shoal_sim *sim = tank(fill.data, "");
    float spin[3];
    assert_ok(shoal_read(sim, SHOAL_FLUID, &(shoal_array){"spin", sizeof spin, .data = spin}, 1,
                         &last_error));
    assert_true(spin[0] == 3 && spin[1] == -4 && spin[2] == 0);
    text_free(&fill);
    shoal_destroy(sim);
}

static void a_misspelt_column_gets_a_warning(void **state) {
    (void)state;
    text fill = {0};
    text_printf(&fill, "{file: '%s'}",
                scratch_file("die.csv", BYTES("x,y,vx,vy,die\n0.1,0.1,0,0,1\n")));
    shoal_scene *scene = NULL;
    assert_ok(parse(tank_text(fill.data, ""), &scene));
    assert_contains(shoal_scene_warning_at(scene, 0), "no column dye, and no use is made of 'die'");
    text_free(&fill);
    shoal_scene_destroy(scene);
}

static span mixed_flocks(const char *of) {
    return printed("dimensions: 2\ndomain: {max: [9, 9]}\n"
                   "flocks: [{name: r, count: 5}, {name: a, model: active, count: 1}]\n"
                   "probes: [{name: h, measure: mean, field: heading%s}]",
                   of);
}

static void probes_leave_out_flocks_that_lack_it(void **state) {
    (void)state;
    shoal_sim *sim = start(scene_of("%s", mixed_flocks("").start));
    assert_near(hypot(column_of(sim, "h_x")->last, column_of(sim, "h_y")->last), 1, 1e-5);
    shoal_destroy(sim);
    shoal_scene *scene = NULL;
    assert_refused(parse(mixed_flocks(", of: r"), &scene), "only some flocks have 'heading'");
}

typedef struct stored_block {
    char name[32];
    text bytes;
} stored_block;

static shoal_status put(void *user, const char *name, const void *bytes, size_t size,
                        shoal_error *error) {
    (void)error;
    stored_block *free_one = user;
    while (*free_one->name) {
        free_one++;
    }
    snprintf(free_one->name, sizeof free_one->name, "%s", name);
    text_append(&free_one->bytes, bytes, size);
    return SHOAL_OK;
}

static const void *get(void *user, const char *name, size_t index, size_t *size) {
    for (const stored_block *b = user; *b->name && index == 0; b++) {
        if (strcmp(b->name, name) == 0) {
            *size = b->bytes.length;
            return b->bytes.data;
        }
    }
    return NULL;
}

static void checkpoints_keep_it(void **state) {
    (void)state;
    shoal_sim *sim = marked_tank(""), *second = NULL;
    stored_block blocks[16] = {0};
    assert_ok(state_save(sim, &(state_writer){put, blocks}, &last_error));
    assert_ok(state_resume(&(shoal_desc){.scene = sim->scene}, &(state_reader){get, blocks},
                           &second, &last_error));
    assert_marked(second);
    for (size_t i = 0; i < LENGTH_OF(blocks); i++) {
        text_free(&blocks[i].bytes);
    }
    shoal_destroy(second);
    shoal_destroy(sim);
}

static void mistakes_are_refused_with_the_fields_that_there_are(void **state) {
    (void)state;
    shoal_scene *scene = NULL;
    assert_refused(parse(tank_text(block, "probes: [{measure: sum, field: die}]"), &scene),
                   "id, dye, age, spin");
    assert_refused(parse(tank_text(block, "probes: [{measure: sum}]"), &scene),
                   "needs the key 'field'");
    assert_refused(parse(tank_text(block, "view: {color_by: warmth}"), &scene), "dye, age");
    const char *const tables[][2] = {{"x,y,age\n0.1,0.1,1.5\n", "whole number"},
                                     {"x,y,dye (g/l)\n0.1,0.1,1\n", "must be in kg/m^3"}};
    for (size_t k = 0; k < 2; k++) {
        text fill = {0};
        text_printf(&fill, "{file: '%s'}", scratch_file("wrong.csv", span_of(tables[k][0])));
        assert_refused(parse(tank_text(fill.data, ""), &scene), tables[k][1]);
        text_free(&fill);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_listed_starts_at_its_value_and_is_hashed),
        cmocka_unit_test(it_stays_with_its_particle_and_leaves_the_flow_alone),
        cmocka_unit_test(probes_and_colours_read_it),
        cmocka_unit_test(files_have_it_and_give_it_back),
        cmocka_unit_test(a_vector_follows_the_axes_of_the_positions),
        cmocka_unit_test(a_misspelt_column_gets_a_warning),
        cmocka_unit_test(probes_leave_out_flocks_that_lack_it),
        cmocka_unit_test(checkpoints_keep_it),
        cmocka_unit_test(mistakes_are_refused_with_the_fields_that_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
