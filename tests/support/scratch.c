#include "support/scratch.h"

#include "platform/clock.h"
#include "platform/paths.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static text folder;

static void remove_entry(void *parent, const char *name) {
    path_text path = path_join(parent, name);
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !file_remove(path.text)) {
        folder_list(path.text, remove_entry, path.text);
        file_remove(path.text);
    }
}

static void remove_folder(void) {
    remove_entry("", folder.data);
}

static void make_folder(void) {
    const char *on_windows = getenv("TEMP");
    do {
        folder.length = 0;
        path_append_absolute(&folder, "", on_windows ? on_windows : "/tmp");
        text_printf(&folder, "/shoal t\xC3\xA9st-%.0f", 1e9 * clock_seconds());
        errno = 0;
    } while (!folder_create_one(folder.data) && errno == EEXIST);
    assert_int_equal(path_kind_of(folder.data), PATH_FOLDER);
    atexit(remove_folder);
}

const char *scratch_file(const char *name, span content) {
    static path_text path;
    if (!folder.data) {
        make_folder();
    }
    path = path_join(folder.data, name);
    FILE *file = file_open(path.text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(content.start, 1, content.length, file), content.length);
    assert_int_equal(fclose(file), 0);
    return path.text;
}

shoal_scene *scratch_scene(span yaml) {
    shoal_scene *scene = NULL;
    assert_ok(shoal_scene_load(scratch_file("s.yaml", yaml), NULL, 0, &scene, &last_error));
    return scene;
}

const char *scratch_refusal(span yaml) {
    shoal_scene *scene = NULL;
    const shoal_status status =
        shoal_scene_load(scratch_file("s.yaml", yaml), NULL, 0, &scene, &last_error);
    if (status != SHOAL_BAD_INPUT) {
        fail_msg("status %d for:\n%.300s", status, yaml.start);
    }
    assert_null(scene);
    return last_error.message;
}

span printed(const char *format, ...) {
    static char buffer[1 << 14];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(buffer, sizeof buffer, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof buffer - 1);
    return span_of(buffer);
}

bool enter_test_locale(void) {
    const char *name = getenv("SHOAL_TEST_LOCALE");
    return !name || setlocale(LC_ALL, name);
}

static void append_unit(text *bytes, unsigned code, saved_as way) {
    const char low = (char)(code & 0xFF), high = (char)(code >> 8);
    text_append(bytes, way == UTF16_BIG ? (char[]){high, low} : (char[]){low, high, 0, 0},
                way == UTF32_LITTLE   ? 4
                : way >= UTF16_LITTLE ? 2
                                      : 1);
}

span saved(const char *ascii, saved_as way) {
    static text bytes;
    bytes.length = 0;
    if (way == WITH_MARK) {
        text_printf(&bytes, "\xEF\xBB\xBF");
    } else if (way >= UTF16_LITTLE && way != UTF16_UNMARKED) {
        append_unit(&bytes, 0xFEFF, way);
    }
    for (; *ascii; ascii++) {
        if (*ascii == '\n' && way != WITH_MARK) {
            append_unit(&bytes, '\r', way);
        }
        if (*ascii != '\n' || way != WITH_CR) {
            append_unit(&bytes, (unsigned char)*ascii, way);
        }
    }
    return span_of_text(&bytes);
}

shoal_sim *resumed(shoal_sim *sim) {
    const char *path = scratch_file("resumed.ckpt", BYTES(""));
    shoal_checkpoint *checkpoint = NULL;
    shoal_sim *second = NULL;
    assert_ok(shoal_checkpoint_write(sim, path, NULL, &last_error));
    assert_ok(shoal_checkpoint_open(path, &checkpoint, &last_error));
    assert_ok(shoal_resume(checkpoint, NULL, &second, &last_error));
    shoal_checkpoint_close(checkpoint);
    return second;
}

void assert_resumes_alike(shoal_sim *sim, uint64_t steps) {
    shoal_sim *second = resumed(sim);
    run_steps(sim, steps);
    run_steps(second, steps);
    assert_int_equal(hash_of(second), hash_of(sim));
    shoal_destroy(second);
}
