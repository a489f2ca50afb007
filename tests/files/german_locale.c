// A program that uses libshoal may have set a locale whose decimal mark is a comma.
#include "support/check.h"

#include <locale.h>
#include <shoal/shoal.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const extensions[] = {"csv", "vtp", "ply", "ckpt"};

typedef struct file_name {
    char text[64];
} file_name;

static file_name name_of(const char *locale, size_t kind) {
    file_name name;
    snprintf(name.text, sizeof name.text, "in-%s.%s", locale, extensions[kind]);
    return name;
}

#ifdef _WIN32
#define GERMAN "German"
#else
#define GERMAN "de_DE"
#endif

static void run_in(const char *locale) {
    shoal_scene *scene = NULL;
    shoal_sim *sim = NULL;
    assert_non_null(setlocale(LC_NUMERIC, locale));
    assert_int_equal(shoal_scene_load(getenv("SCENE"), NULL, 0, &scene, NULL), SHOAL_OK);
    assert_int_equal(shoal_scene_rescale(scene, 400, NULL, 0, NULL), SHOAL_OK);
    assert_int_equal(shoal_create(&(shoal_desc){.scene = scene}, &sim, NULL), SHOAL_OK);
    assert_int_equal(shoal_set(sim, "gravity", "0.5,-1.62,0", NULL), SHOAL_OK);
    assert_int_equal(shoal_step(sim, 5, NULL), SHOAL_OK);
    for (size_t kind = 0; kind < 3; kind++) {
        assert_int_equal(shoal_export(sim, name_of(locale, kind).text, NULL), SHOAL_OK);
    }
    assert_int_equal(shoal_checkpoint_write(sim, name_of(locale, 3).text, NULL, NULL), SHOAL_OK);
    shoal_destroy(sim);
    shoal_scene_destroy(scene);
}

static void assert_same_bytes(const char *one, const char *other) {
    FILE *a = fopen(one, "rb"), *b = fopen(other, "rb");
    assert_true(a && b);
    for (int byte = 0; byte != EOF;) {
        byte = getc(a);
        assert_int_equal(byte, getc(b));
    }
    fclose(a);
    fclose(b);
}

static void every_file_is_as_in_the_c_locale(void **state) {
    (void)state;
    run_in(GERMAN);
    assert_string_equal(localeconv()->decimal_point, ",");
    run_in("C");
    for (size_t kind = 0; kind < 4; kind++) {
        assert_same_bytes(name_of(GERMAN, kind).text, name_of("C", kind).text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_file_is_as_in_the_c_locale)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
