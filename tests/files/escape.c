#include "output/escape.h"

#include "support/check.h"

static void assert_escapes(void (*escape)(text *, const char *), const char *word,
                           const char *expected) {
    text out = {0};
    escape(&out, word);
    assert_string_equal(out.data, expected);
    text_free(&out);
}

static void csv_cells_are_quoted_and_never_formulas(void **state) {
    (void)state;
    assert_escapes(escape_csv, "", "");
    assert_escapes(escape_csv, "sea-gulls", "sea-gulls");
    assert_escapes(escape_csv, "a,\"b\"\n", "\"a,\"\"b\"\"\n\"");
    assert_escapes(escape_csv, "a;=1", "\"a;=1\"");
    assert_escapes(escape_csv, "=1+1", "'=1+1");
    assert_escapes(escape_csv, " @SUM(A1)", "' @SUM(A1)");
    assert_escapes(escape_csv, "\t-1", "\"'\t-1\"");
}

static void a_line_stays_one_line_of_ascii(void **state) {
    (void)state;
    assert_escapes(escape_line, "a\nend_header %\xC3\xA9", "a%0Aend_header %25%C3%A9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csv_cells_are_quoted_and_never_formulas),
        cmocka_unit_test(a_line_stays_one_line_of_ascii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
