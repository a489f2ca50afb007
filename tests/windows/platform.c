// What platform/ promises, which must hold alike on every system.

#include "output/whole_file.h"
#include "platform/locks.h"
#include "platform/process.h"
#include "platform/recode.h"
#include "platform/terminal.h"
#include "support/scratch.h"

#include <errno.h>

#define REPLACED "\xEF\xBF\xBD"
#define FISH "\xF0\x9F\x90\x9F"
#define NAME "\xE9\xAD\x9A \xD1\x80 \xF0\x9F\x90\x9F" // in no single code page

static const char *program;

static path_text scratch_path(const char *name) {
    return path_join(path_parent(scratch_file("any", BYTES(""))).text, name);
}

static void assert_holds(const char *path, const char *content) {
    text bytes = {0};
    assert_ok(file_read(path, 1000, &bytes, &last_error));
    assert_string_equal(bytes.data, content);
    text_free(&bytes);
}

static void count_if_named(void *count, const char *name) {
    *(int *)count += strcmp(name, NAME) == 0;
}

static void a_long_path_with_any_letters_is_written_listed_and_removed(void **state) {
    (void)state;
    path_text folder = scratch_path(NAME);
    while (strlen(folder.text) < 600) { // Windows' usual limit is 260
        folder = path_join(folder.text, "a folder with quite a long name");
    }
    const path_text file = path_join(folder.text, NAME);
    assert_true(folder_create(folder.text));
    assert_ok(whole_file_write(file.text, "old", 3, &last_error));
    assert_ok(whole_file_write(file.text, "a\nb\x1A!", 5, &last_error));
    assert_holds(file.text, "a\nb\x1A!");
    assert_true(path_sync(file.text) && path_sync(folder.text));
    int count = 0;
    assert_true(folder_list(folder.text, count_if_named, &count));
    assert_int_equal(count, 1);
    assert_true(file_remove(file.text));
    assert_int_equal(path_kind_of(file.text), PATH_ABSENT);
    assert_int_equal(errno, ENOENT);
}

static void two_spellings_are_one_file(void **state) {
    (void)state;
    const path_text plain = path_join("", scratch_file("one", BYTES("1")));
    assert_true(folder_create(scratch_path("sub").text));
    const path_text other = scratch_path("sub/../one");
    assert_true(file_ids_match(file_id_of(plain.text), file_id_of(other.text)));
    assert_false(file_ids_match(file_id_of(plain.text), file_id_of(scratch_path("any").text)));
    assert_string_equal(path_resolved(plain.text).text, path_resolved(other.text).text);
}

static void a_file_is_appended_to_cut_and_read_past_4_gib(void **state) {
    (void)state;
    const path_text path = path_join("", scratch_file("log", BYTES("abcdef")));
    FILE *stream = file_open(path.text, "ab");
    assert_true(file_truncate(path.text, 2));
    assert_true(fputs("!", stream) >= 0 && file_flush(stream));
    fclose(stream);
    assert_holds(path.text, "ab!");
    stream = file_open(path.text, "rb");
    assert_true(file_seek(stream, (1ULL << 32) + 1));
    assert_int_equal(fgetc(stream), EOF);
    fclose(stream);
}

static void a_locked_file_is_kept_and_an_abandoned_one_is_taken(void **state) {
    (void)state;
    const path_text path = scratch_path("lock");
    FILE *first = file_create_locked(path.text);
    assert_non_null(first);
    assert_null(file_create_locked(path.text));
    assert_int_equal(errno, EEXIST);
    fclose(first);
    FILE *second = file_create_locked(path.text);
    assert_non_null(second);
    fclose(second);
    file_remove_if_abandoned(path.text);
    assert_int_equal(path_kind_of(path.text), PATH_ABSENT);
}

static void each_encoding_becomes_utf8_and_faults_are_marked(void **state) {
    (void)state;
    const struct {
        const char *encoding;
        size_t unit;
        span bytes;
        const char *utf8;
    } samples[] = {
        {"UTF-8", 1, BYTES(NAME), NAME},
        {"UTF-8", 1, BYTES("a\xC0\x80z"), "a" REPLACED REPLACED "z"},
        {"UTF-8", 1, BYTES("\xED\xA0\x80\xE9"), REPLACED REPLACED REPLACED REPLACED},
        {"WINDOWS-1252", 1, BYTES("\x80\xE9"), "\xE2\x82\xAC\xC3\xA9"},
        {"WINDOWS-1252", 1, BYTES("\x81"), REPLACED},
        {"UTF-16LE", 2, BYTES("\x3D\xD8\x1F\xDCz\0"), FISH "z"},
        {"UTF-16BE", 2, BYTES("\xD8\x3D\0z\xDC\x1F"), REPLACED "z" REPLACED},
        {"UTF-32BE", 4, BYTES("\0\x01\xF4\x1F"), FISH},
        {"UTF-32LE", 4, BYTES("\0\0\x11\0\0\xD8\0\0"), REPLACED REPLACED},
    };
    for (size_t i = 0; i < LENGTH_OF(samples); i++) {
        text utf8 = {0};
        const bool valid = recode_to_utf8(samples[i].encoding, samples[i].unit,
                                          samples[i].bytes.start, samples[i].bytes.length, &utf8);
        assert_string_equal(utf8.data, samples[i].utf8);
        assert_int_equal(valid, !strstr(samples[i].utf8, REPLACED));
        text_free(&utf8);
    }
}

// This program, started again, writes its further arguments and then its input into a file.
static int echo(char **arguments) {
    FILE *file = file_open(arguments[0], "wb");
    while (file && *++arguments) {
        fprintf(file, "[%s]", *arguments);
    }
    for (int c; file && (c = getchar()) != EOF;) {
        putc(c, file);
    }
    return !file || fclose(file) != 0;
}

static void another_program_gets_its_arguments_and_input_unchanged(void **state) {
    (void)state;
    process child;
    shared_file file;
    assert_true(shared_file_open(&file, scratch_path(".").text));
    assert_true(process_start(&child, (const char *[]){program, file.path, NAME, "", "a\"b",
                                                       "c:\\d e\\", "\\\\\"", "%PATH% &", NULL}));
    fputs("input", child.input);
    assert_true(process_finish(&child));
    assert_holds(file.path, "[" NAME "][][a\"b][c:\\d e\\][\\\\\"][%PATH% &]input");
    shared_file_close(&file);

    assert_true(process_start(&child, (const char *[]){program, scratch_path("no/f").text, NULL}));
    assert_false(process_finish(&child));
    assert_false(process_start(&child, (const char *[]){"no-such-program", NULL}));
    assert_int_equal(errno, ENOENT);
}

int main(int argc, char **argv) {
    terminal_prepare(&argc, &argv);
    if (argc > 1) {
        return echo(argv + 1);
    }
    program = argv[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_path_with_any_letters_is_written_listed_and_removed),
        cmocka_unit_test(two_spellings_are_one_file),
        cmocka_unit_test(a_file_is_appended_to_cut_and_read_past_4_gib),
        cmocka_unit_test(a_locked_file_is_kept_and_an_abandoned_one_is_taken),
        cmocka_unit_test(each_encoding_becomes_utf8_and_faults_are_marked),
        cmocka_unit_test(another_program_gets_its_arguments_and_input_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
