// The rows of numbers in a table.
#include "input/encoding.h"
#include "input/number.h"
#include "input/table_layout.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct table_reader {
    const column_request *request;
    table_layout layout;
    field_row row;
    size_t line;
    char mark;            // 0 until a number has one
    bool mark_is_decimal; // some number shows that it does not mark thousands
    size_t doubtful_line; // of the first number such as 1,000
    char doubtful[16];
} table_reader;

// Whether three digits, and no more, follow.
static bool has_group_at(span field, size_t at) {
    size_t end = at + 1;
    while (end < field.length && is_digit(field.start[end])) {
        end++;
    }
    return at > 0 && is_digit(field.start[at - 1]) && end == at + 4;
}

static bool may_mark_thousands(span field, const char *mark) {
    span_skip(&field, strspn(field.start, "+-\u2212"));
    const size_t at = (size_t)(mark - field.start);
    return at <= 3 && field.length == at + 4 && *field.start != '0' && has_group_at(field, at);
}

// With a decimal mark from the scene, the other one marks thousands.
static bool read_as_told(span field, char mark, double *value) {
    char plain[MAX_NAME_BYTES];
    size_t length = 0;
    for (size_t i = 0; i < field.length && field.length <= sizeof plain; i++) {
        const bool groups = field.start[i] == (mark == '.' ? ',' : '.') && *field.start != '0';
        plain[length] = field.start[i];
        length += !(groups && has_group_at(field, i));
    }
    return number_read_marked(plain, length, mark, value);
}

static shoal_status note_mark(table_reader *reader, span field, const char *mark,
                              shoal_error *error) {
    if (reader->mark && *mark != reader->mark) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "'%.*s' has '%c' where earlier numbers have '%c', so one of the two may mark "
                    "thousands; give 'decimal: point' or 'decimal: comma' beside 'file'",
                    SPAN_ARGUMENTS(field), *mark, reader->mark);
    }
    reader->mark = *mark;
    reader->mark_is_decimal = reader->mark_is_decimal || !may_mark_thousands(field, mark);
    if (!reader->mark_is_decimal && !reader->doubtful_line) {
        reader->doubtful_line = reader->line;
        snprintf(reader->doubtful, sizeof reader->doubtful, "%.*s", SPAN_ARGUMENTS(field));
    }
    return SHOAL_OK;
}

// Programs write points, and decimal commas go with semicolons. Any other mark must prove itself.
static shoal_status check_mark(const table_reader *reader, shoal_error *error) {
    const bool semicolons = reader->layout.data.separator == ';';
    if (!reader->doubtful_line || reader->mark_is_decimal || reader->request->lenient ||
        reader->mark == (semicolons ? ',' : '.')) {
        return SHOAL_OK;
    }
    shoal_error doubt;
    describe_error(&doubt,
                   "%s:%zu: '%s' is ambiguous, as its '%c' may mark decimals or thousands; give "
                   "'decimal: point' or 'decimal: comma' beside 'file'",
                   reader->request->file, reader->doubtful_line, reader->doubtful, reader->mark);
    text_printf(reader->request->warnings, "%s\n", doubt.message);
    return semicolons ? SHOAL_OK : FAIL(error, SHOAL_BAD_INPUT, "%s", doubt.message);
}

static shoal_status read_number(table_reader *reader, size_t column, double factor, double *value,
                                shoal_error *error) {
    if (column >= reader->row.count || reader->row.fields[column].length == 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "column %zu is empty", column + 1);
    }
    const span field = reader->row.fields[column];
    const char told = reader->request->decimal_mark;
    const char *point = memchr(field.start, '.', field.length);
    const char *comma = memchr(field.start, ',', field.length);
    const bool is_number = told ? read_as_told(field, told, value)
                                : number_read_either(field.start, field.length, value);
    *value *= factor;
    if (!is_number || fabs(*value) > MAX_MAGNITUDE) {
        return FAIL(error, SHOAL_BAD_INPUT, "'%.*s' in column %zu is not a finite number%s",
                    SPAN_ARGUMENTS(field), column + 1,
                    has_no_break_space(field)  ? "; it has a no-break space within it"
                    : has_date_or_clock(field) ? DATE_HINT
                    : fabs(*value) > 0         ? " below 1e18"
                    : told || span_count(field, '.') + span_count(field, ',') > 1
                        ? "; 'decimal' beside 'file' says which mark is the decimal one"
                        : "");
    }
    return !told && (point || comma) ? note_mark(reader, field, comma ? comma : point, error)
                                     : SHOAL_OK;
}

static bool has_no_data(const table_reader *reader, size_t column, double no_data) {
    const span field = column < reader->row.count ? reader->row.fields[column] : span_of("");
    double value = 0;
    return field.length == 0 || word_is_among(field, "nan -nan na n/a #n/a null") ||
           (number_read_either(field.start, field.length, &value) &&
            (value == no_data || fabs(value) > MAX_MAGNITUDE));
}

static shoal_status read_row(table_reader *reader, shoal_error *error) {
    const table_layout *layout = &reader->layout;
    const size_t count = reader->row.count, width = layout->width + layout->has_row_names;
    // Only where spaces separate does a short row leave it open which field is missing.
    if (count > width || (count < width && layout->data.separator == ' ')) {
        return FAIL(error, SHOAL_BAD_INPUT, "this row has %zu fields and the table %zu columns%s",
                    count, width,
                    layout->data.separator == ',' ? "; decimal commas need quotes or semicolons"
                                                  : "");
    }
    column_row row = {.label = span_of("")};
    for (size_t i = 0; i < reader->request->column_count; i++) {
        const wanted_column *wanted = &reader->request->columns[i];
        const size_t column = (size_t)layout->index[i] + layout->has_row_names;
        row.present[i] = layout->index[i] != NO_COLUMN;
        if (row.present[i] && wanted->no_data && has_no_data(reader, column, *wanted->no_data)) {
            row.values[i] = NAN;
        } else if (row.present[i] && wanted->of != LABEL) {
            const double factor = column_factor(wanted, layout->units[i]);
            TRY(read_number(reader, column, factor, &row.values[i], error));
        } else if (row.present[i] && column < count) {
            row.label = reader->row.fields[column];
        }
    }
    return reader->request->on_row(reader->request->user, &row, error);
}

static shoal_status read_table(table_reader *reader, span bytes, spool *clean, shoal_error *error) {
    const column_request *request = reader->request;
    TRY(decode_in_pieces(request->file, bytes, request->home, unpad_fields, clean, error));
    TRY(table_layout_find(request, clean->bytes, &reader->row, &reader->layout, error));
    reader->line = reader->layout.data.number;
    size_t taken = 0;
    for (span rest = reader->layout.data.rest; rest.length > 0;) {
        spool_pass_row(clean, taken++);
        span after_line = rest, remark;
        if (line_is_comment(span_take_line(&after_line), &remark)) {
            rest = after_line;
            reader->line++;
            continue;
        }
        field_row_take(&rest, reader->layout.data.separator, &reader->row);
        shoal_error cause;
        const shoal_status status = reader->row.count > 0 ? read_row(reader, &cause) : SHOAL_OK;
        if (status != SHOAL_OK) {
            return FAIL(error, status, "%s:%zu: %s", request->file, reader->line, cause.message);
        }
        reader->line += reader->row.line_count;
    }
    return check_mark(reader, error);
}

shoal_status table_read(const column_request *request, span bytes, shoal_error *error) {
    table_reader reader = {.request = request};
    spool clean = {0};
    shoal_status status = read_table(&reader, bytes, &clean, error);
    status = reader.row.content.failed ? FAIL_NO_MEMORY(error) : status;
    field_row_free(&reader.row);
    spool_free(&clean);
    return status;
}
