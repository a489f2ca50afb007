// What is too large to hold goes through scratch files, and comes back as it was.
#include "input/spool_sort.h"
#include "scene/scene.h"
#include "support/scratch.h"

#include <stdlib.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#endif

enum { ITEMS = 700001, ROWS = 50000 }; // several times what is held

static int compare_words(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

// Returns whether it ended in a file.
static bool assert_sorts(void) {
    spool s = {0};
    for (uint64_t i = 0; i < ITEMS; i++) {
        spool_append(&s, &(uint32_t){(uint32_t)(i * 104729 % ITEMS)}, sizeof(uint32_t));
    }
    assert_true(spool_close(&s));
    assert_true(spool_sort(&s, sizeof(uint32_t), compare_words));
    assert_int_equal(s.bytes.length, ITEMS * sizeof(uint32_t));
    assert_int_equal(s.bytes.start[s.bytes.length], 0);
    for (size_t i = 0; i < ITEMS; i++) {
        spool_pass_row(&s, i);
        assert_int_equal(((const uint32_t *)s.bytes.start)[i], i);
    }
    const bool is_filed = s.filed > 0;
    spool_free(&s);
    return is_filed;
}

static void items_are_sorted_wherever_they_lie(void **state) {
    (void)state;
#ifdef _WIN32
    assert_false(assert_sorts());
#else
    assert_true(assert_sorts());

    struct rlimit usual; // a disk that fills half way
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2 * ITEMS, usual.rlim_max});
    const bool is_filed = assert_sorts();
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(is_filed);
#endif
}

static void assert_has_all_rows(span table) {
    scratch_file("rows.csv", table);
    shoal_scene *scene = scratch_scene(
        BYTES("domain: {max: [1e5, 9, 9]}\nfluid: {spacing: 1, fill: [{file: rows.csv}]}"));
    const scene_particles *rows = scene->fluid.fills[0].particles;
    assert_int_equal(rows->count, ROWS);
    FOR_EACH_FILE_ROW (i, rows) {
        assert_memory_equal(rows->position[i], ((double[]){(double)i + 0.5, 2, 3}),
                            sizeof *rows->position);
    }
    shoal_scene_destroy(scene);
}

static void a_large_table_is_read_however_it_is_saved(void **state) {
    (void)state;
    text table = {0};
    text_printf(&table, "x,y,z\n");
    for (int i = 0; i < ROWS; i++) {
        text_printf(&table, "%d.5,2,3\n", i);
    }
    for (saved_as way = 0; way < WAYS_TO_SAVE; way++) {
        assert_has_all_rows(saved(table.data, way));
    }
    text_printf(&table, "# caf\xE9, the first that shows it to be Latin-1\n");
    assert_has_all_rows(span_of_text(&table));
    text_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_are_sorted_wherever_they_lie),
        cmocka_unit_test(a_large_table_is_read_however_it_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
