#include "input/table_lines.h"

#include "input/number.h"

enum { MAX_TOP_LINES = 1000 };

// Also what programs write in the place of a number, which must not pass for a title.
static bool looks_numeric(const table_top *top, span field) {
    span word = field;
    span_skip(&word, word.length > 0 && (*word.start == '-' || *word.start == '+'));
    size_t grouped = 0; // as in 1,234.5
    while (grouped < word.length && (is_digit(word.start[grouped]) || word.start[grouped] == '.' ||
                                     word.start[grouped] == ',')) {
        grouped++;
    }
    return number_read_either(field.start, field.length, &(double){0}) ||
           (top->request->decimal_mark && grouped > 0 && grouped == word.length) ||
           word_is_among(word, "nan inf na") || begins_with_cell_error(field) ||
           (has_no_break_space(word) && is_digit(*word.start));
}

// Between spaces, the unit of "x [m]" belongs to its name.
static void join_units(field_row *row) {
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++) {
        const span field = row->fields[i];
        if (kept > 0 && (span_starts_with(field, "[") || span_starts_with(field, "(")) &&
            is_letter(*row->fields[kept - 1].start)) {
            row->fields[kept - 1].length += 1 + field.length;
        } else {
            row->fields[kept++] = field;
        }
    }
    row->count = kept;
}

line split_by(const table_top *top, line l, char separator) {
    field_row *row = top->row;
    field_row_take((span[]){l.content}, separator, row);
    if (separator == ' ' && row->count <= MAX_TABLE_COLUMNS) {
        join_units(row);
    }
    l.separator = separator;
    l.width = row->count;
    l.numbers = l.words = 0;
    row->count = row->count < MAX_TABLE_COLUMNS ? row->count : MAX_TABLE_COLUMNS;
    bool marks_gaps = !top->request->lenient; // among units, "n/a" is no missing number
    for (size_t i = 0; i < row->count && marks_gaps; i++) {
        marks_gaps = !is_unit(row->fields[i]);
    }
    for (size_t i = 0; i < row->count; i++) {
        const bool numeric = looks_numeric(top, row->fields[i]) ||
                             (marks_gaps && word_is_among(row->fields[i], "n/a null none"));
        l.numbers += numeric;
        l.words += !numeric && row->fields[i].length > 0;
    }
    return l;
}

// By the separator that yields the most numbers, and then the fewest words.
static line split_as_data(const table_top *top, line l) {
    line best = split_by(top, l, SEPARATORS[0]);
    for (const char *separator = &SEPARATORS[1]; *separator; separator++) {
        const line tried = split_by(top, l, *separator);
        const bool blank = tried.width == 0;
        if (blank || (best.width > 0 && (tried.numbers > best.numbers ||
                                         (tried.numbers == best.numbers && tried.numbers > 0 &&
                                          tried.words < best.words)))) {
            best = tried;
        }
    }
    return best;
}

// A header need not have the data's separator: numpy writes whatever it is given.
static bool split_as_header(const table_top *top, line *l) {
    for (const char *separator = SEPARATORS; *separator; separator++) {
        const line tried = split_by(top, *l, *separator);
        if ((tried.width > 1 || top->request->lenient) &&
            columns_are_named(top->request, top->row->fields, top->row->count)) {
            *l = tried;
            return true;
        }
    }
    return false;
}

// Mostly numbers, or numbers in all the columns that the scene gives by their number.
static bool is_data(const table_top *top, line l) {
    size_t given = 0, numeric = 0;
    split_by(top, l, l.separator);
    for (size_t i = 0; i < top->request->column_count; i++) {
        const size_t at = column_number(&top->request->columns[i]);
        given += at > 0 && top->request->columns[i].of != LABEL;
        numeric += at > 0 && at <= top->row->count && looks_numeric(top, top->row->fields[at - 1]);
    }
    return l.numbers >= 2 && (l.numbers > l.words || (given > 0 && numeric >= given));
}

// With the lines after it, if it ends within one of several quoted fields. A title that only
// forgets its closing quote thus takes no header with it.
static span whole_row(span rest) {
    span whole = span_take_line((span[]){rest});
    for (const char *separator = SEPARATORS; *separator && span_count(whole, '"') % 2;
         separator++) {
        field_row row = {0};
        span after = rest;
        field_row_take(&after, *separator, &row);
        if (row.line_count > 1 && row.count > 1) {
            whole.length = (size_t)(after.start - rest.start) - (after.start[-1] == '\n');
        }
        field_row_free(&row);
    }
    return whole;
}

static line line_at(span rest, size_t number) {
    line l = {whole_row(rest), rest, .number = number};
    span remark;
    l.commented = line_is_comment(span_take_line(&rest), &remark);
    l.content = l.commented ? remark : l.content;
    for (size_t i = l.content.length; l.commented && i-- > 1;) {
        if (remark.start[i - 1] == ':' && is_space(remark.start[i])) {
            span_skip(&l.content, i); // the label of "columns: x y z"
            break;
        }
    }
    return l;
}

line line_after(line l) {
    const size_t lines = 1 + span_count(l.content, '\n');
    for (size_t i = 0; i < lines; i++) {
        span_take_line(&l.rest);
    }
    return line_at(l.rest, l.number + lines);
}

table_top scan_top(const column_request *request, span content, field_row *row) {
    table_top top = {request, row, .first = line_at(content, 1)};
    while (request->skip && top.first.number <= *request->skip && top.first.rest.length > 0) {
        top.first = line_after(top.first);
    }
    for (line l = top.first; l.rest.length > 0 && l.number < top.first.number + MAX_TOP_LINES;
         l = line_after(l)) {
        if (l.commented) {
            if (!top.data.number && split_as_header(&top, &l)) {
                top.commented_header = l;
            }
            continue;
        }
        l = split_as_data(&top, l);
        if (l.numbers < 2 && split_as_header(&top, &l)) {
            top.header = l;
            top.data = (line){0}; // the numbers above were part of a title
        } else if (top.header.number && l.numbers > 0) {
            top.data = l;
            break;
        } else if (!top.header.number && !top.data.number && is_data(&top, l)) {
            top.data = l;
        }
    }
    return top;
}
