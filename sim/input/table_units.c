#include "input/table_units.h"

#include "input/table_titles.h"

size_t count_units(const table_top *top, bool blanks_too) {
    size_t units = 0;
    for (size_t i = 0; i < top->row->count; i++) {
        span cell = top->row->fields[i];
        const span bracketed = take_bracketed_unit(&cell);
        units += (cell.length == 0 && bracketed.length > 0) || is_unit(cell) ||
                 (blanks_too && unit_is_blank(cell));
    }
    return units;
}

// Where one is `due`, any line with a cell for each column is one, but a comment must look like
// one. Elsewhere it must have only units. If so, splits it.
static bool is_row_of_units(const table_top *top, line l, const table_layout *layout, bool due) {
    for (const char *separator = SEPARATORS; *separator; separator++) {
        const line tried = split_by(top, l, *separator);
        const bool spaced = *separator == ' ';
        const size_t units = count_units(top, false);
        const bool has_cells = tried.width > 1 || (units && span_count(l.content, *separator));
        if ((spaced ? tried.width != layout->width : !has_cells) || tried.numbers > 0) {
            continue;
        }
        const span first = top->row->fields[0];
        const bool is_terse =
            tried.width == layout->width && !span_count(span_trimmed(l.content), ' ');
        const bool looks_so =
            spaced ? (is_unit(first) && first.length <= 3 && !is_sentence(l.content)) ||
                         spans_match(first, top->row->fields[tried.width - 1])
                   : units > 0 || is_terse;
        const bool is_plain_row = !l.commented && *separator == layout->header.separator;
        if (count_units(top, true) == top->row->count || (due && (is_plain_row || looks_so))) {
            return true;
        }
    }
    return false;
}

// Whether the column is read, and neither the file nor the scene gives it a unit.
static bool lacks_unit(const table_top *top, const table_layout *layout, size_t i) {
    const wanted_column *wanted = &top->request->columns[i];
    return layout->index[i] != NO_COLUMN && wanted->of != OTHER && layout->units[i] == 0 &&
           wanted->scale == 0 && !(wanted->along && wanted->along->scale != 0);
}

// In "x y z (mm)" the unit is likely meant for all three, and that is refused. A column may also
// share the unit of an earlier one, or a velocity that of its position, which gets a warning.
static shoal_status check_shared_units(const table_top *top, const table_layout *layout,
                                       shoal_error *error) {
    const wanted_column *columns = top->request->columns;
    shoal_error doubt = {0};
    split_by(top, layout->header, layout->header.separator);
    for (size_t i = 0; i < top->request->column_count; i++) {
        for (size_t j = 0; j < top->request->column_count && lacks_unit(top, layout, i); j++) {
            const bool alike = columns[j].of == columns[i].of;
            if ((!alike && columns[i].along != &columns[j]) || layout->units[j] == 0 ||
                layout->units[j] == 1) {
                continue;
            }
            describe_error(&doubt,
                           "%s:%zu: the unit of '%.*s' may be meant for '%.*s' too, which has "
                           "none; say which is right with 'scale' beside 'file'",
                           top->request->file, layout->header.number,
                           SPAN_ARGUMENTS(top->row->fields[layout->index[j]]),
                           SPAN_ARGUMENTS(top->row->fields[layout->index[i]]));
            if (alike && layout->index[j] > layout->index[i]) {
                return FAIL(error, SHOAL_BAD_INPUT, "%s", doubt.message);
            }
        }
    }
    if (*doubt.message) {
        text_printf(top->request->warnings, "%s\n", doubt.message);
    }
    return SHOAL_OK;
}

// Whether a line that is passed over may be a row: numbers above the header, or words below it.
static bool may_be_row(const table_top *top, line l, const table_layout *layout) {
    l = split_by(top, l, layout->data.separator);
    return layout->header.number && !l.commented && l.width == layout->data.width &&
           (l.number > layout->header.number || l.numbers > l.words);
}

// A unit that a title mentions, and that a column with none of its own may be in. One after a
// number, as in "a tank of 600 mm", is not meant for the columns.
static span unit_in_title(const table_top *top, span rest, const table_layout *layout) {
    for (span before = span_of(""); rest.length > 0;) {
        const span term = take_term(&rest, "");
        const bool counts = !is_digit(*before.start) && !word_is_among(before, "a an one") &&
                            !word_is_among(term, "in min us h bar day days");
        for (size_t i = 0; counts && i < top->request->column_count; i++) {
            const double size = unit_size(term, top->request->columns[i].of);
            if (size > 0 && size != 1 && lacks_unit(top, layout, i)) {
                return term;
            }
        }
        before = term;
    }
    return span_of("");
}

// That of a quoted comment, as in "# x y z", is no sign for inches.
static void drop_closing_quote(const table_top *top, line l) {
    for (size_t i = 0; l.commented && *span_trimmed(l.rest).start == '"' && i < top->row->count;
         i++) {
        span *name = &top->row->fields[i];
        name->length -= name->length > 0 && name->start[name->length - 1] == '"';
    }
}

static shoal_status take_units(const table_top *top, table_layout *layout, shoal_error *error) {
    bool due = false; // from the header to its first row of units; a logger may add other rows
    bool warned = false;
    FOR_EACH_LINE_ABOVE_DATA(l, top) {
        const bool is_header = l.number == layout->header.number;
        if (is_header) {
            split_by(top, l, layout->header.separator);
            drop_closing_quote(top, l);
        }
        const bool has_units = is_header || is_row_of_units(top, l, layout, due);
        shoal_error cause;
        if (has_units &&
            columns_take_units(top->request, top->row->fields, top->row->count, layout->index,
                               is_header, layout->units, &cause) != SHOAL_OK) {
            return REJECT_LINE(top, l, error, "%s", cause.message);
        }
        due = is_header || (due && !(has_units && count_units(top, false) > 0));
        if (!has_units && !warned && may_be_row(top, l, layout)) {
            text_printf(top->request->warnings,
                        "%s:%zu: this may be a row, but the rows are read from line %zu on\n",
                        top->request->file, l.number, layout->data.number);
            warned = true;
        }
    }
    return layout->header.number ? check_shared_units(top, layout, error) : SHOAL_OK;
}

// Whether the line just above the header has a word for each column, of which one lacks a unit.
static bool may_be_units(const table_top *top, line l, const table_layout *layout) {
    bool lacking = false;
    for (size_t i = 0; i < top->request->column_count; i++) {
        lacking = lacking || lacks_unit(top, layout, i);
    }
    if (!lacking || l.number + 1 != layout->header.number) {
        return false;
    }
    l = split_by(top, l, layout->header.separator);
    const bool is_terse = l.width > 1 && !span_count(span_trimmed(l.content), ' ');
    return l.numbers == 0 &&
           (is_terse ||
            (l.width == layout->width && l.width > 1 &&
             (!is_title(top, l) || spans_match(top->row->fields[0], top->row->fields[1]))));
}

static shoal_status check_mentioned_units(const table_top *top, const table_layout *layout,
                                          shoal_error *error) {
    FOR_EACH_LINE_ABOVE_DATA(l, top) {
        const bool is_read =
            l.number == layout->header.number || is_row_of_units(top, l, layout, false);
        // The label of "# position (mm): x y z" is a title too.
        const char *end = l.content.start + (is_read ? 0 : l.content.length);
        span unit = unit_in_title(top, (span){l.rest.start, (size_t)(end - l.rest.start)}, layout);
        if (unit.length == 0 && !is_read && may_be_units(top, l, layout)) {
            unit = span_trimmed(l.content);
        }
        if (unit.length > 0) {
            shoal_error doubt;
            describe_error(&doubt,
                           "%s:%zu: this mentions '%.*s', but columns with no unit are taken in SI "
                           "and degrees; say which is right with 'scale' beside 'file'",
                           top->request->file, l.number, SPAN_ARGUMENTS(unit));
            text_printf(top->request->warnings, "%s\n", doubt.message);
            return layout->header.number ? SHOAL_OK
                                         : FAIL(error, SHOAL_BAD_INPUT, "%s", doubt.message);
        }
    }
    return SHOAL_OK;
}

shoal_status table_units_find(const table_top *top, table_layout *layout, shoal_error *error) {
    TRY(take_units(top, layout, error));
    return check_mentioned_units(top, layout, error);
}
