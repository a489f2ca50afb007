#include "input/table_layout.h"

#include <stdio.h>
#include <string.h>

#define REJECT_LINE(top, l, error, format, ...)                                                    \
    FAIL(error, SHOAL_BAD_INPUT, "%s:%zu: " format, (top)->request->file, (l).number, __VA_ARGS__)
#define FOR_EACH_LINE_ABOVE_DATA(l, top)                                                           \
    for (line(l) = (top)->first; (l).number < (top)->data.number; (l) = line_after(l))
#define SKIP_HINT "; if it is a title, pass over it with 'skip: %zu'"

// Cuts off the next run of letters, digits and `joiners`.
static span take_term(span *rest, const char *joiners) {
    while (rest->length > 0 && !is_word_byte(*rest->start)) {
        span_skip(rest, 1);
    }
    span term = {rest->start, 0};
    while (rest->length > 0 && (is_word_byte(*rest->start) || strchr(joiners, *rest->start))) {
        span_skip(rest, 1);
        term.length++;
    }
    return term;
}

static bool has_numbered_columns(const column_request *request) {
    bool any = false;
    for (size_t i = 0; i < request->column_count; i++) {
        any = any || column_number(&request->columns[i]);
    }
    return any;
}

// The layout of this width, or NULL.
static const char *bare_layout(const column_request *request, size_t width) {
    for (const char *const *names = request->bare_layouts; *names; names++) {
        if (span_count(span_of(*names), ' ') + 1 == width) {
            return *names;
        }
    }
    return NULL;
}

// The known columns that a line mentions.
typedef struct mentions {
    size_t count, in_a_row; // the most with only units between them
    bool in_order;          // that of a table with no header
} mentions;

static mentions mentions_in(const column_request *request, span rest, size_t width) {
    span expected = span_of(bare_layout(request, width) ? bare_layout(request, width) : "");
    mentions found = {.in_order = expected.length > 0};
    bool seen[MAX_WANTED] = {0};
    for (size_t run = 0; rest.length > 0;) {
        const span term = take_term(&rest, "-_");
        const int i = column_named(request, term);
        if (i == NO_COLUMN || seen[i]) {
            run = is_unit(term) ? run : 0;
            continue;
        }
        const span due = span_take_word(&expected);
        found.in_order = found.in_order && (due.length == 0 || column_named(request, due) == i);
        seen[i] = true;
        found.count++;
        found.in_a_row += ++run > found.in_a_row;
    }
    return found;
}

// ---- By a header

// R's write.table and a printed pandas frame give no name to their column of row names.
static bool has_row_names(line header, line data) {
    return data.width == header.width + 1 &&
           (*data.content.start == '"' ||
            (span_starts_with(header.content, "  ") && span_starts_with(data.content, "0 ")));
}

// Takes the names in `top->row`, which are from the line `l`.
static shoal_status match_names(const table_top *top, line l, table_layout *layout,
                                shoal_error *error) {
    const column_request *request = top->request;
    const span *names = top->row->fields;
    layout->width = top->row->count;
    shoal_error cause;
    if (columns_match(request, names, layout->width, layout->index, &cause) != SHOAL_OK) {
        const bool is_known = l.number == top->header.number || l.number == top->data.number;
        return is_known ? REJECT_LINE(top, l, error, "%s", cause.message)
                        : REJECT_LINE(top, l, error, "%s" SKIP_HINT, cause.message, l.number);
    }
    columns_list_unused(request, names, layout->width, layout->index);
    return SHOAL_OK;
}

static shoal_status follow_header(const table_top *top, line header, table_layout *layout,
                                  shoal_error *error) {
    const line data = top->data, alike = split_by(top, data, header.separator);
    if (data.width != header.width && alike.width == header.width && alike.numbers > 0) {
        layout->data = alike;
    } else if (data.width > header.width && data.separator == '\t') {
        layout->data = split_by(top, data, ' '); // tabs that only align
    }
    layout->has_row_names = has_row_names(header, layout->data);
    layout->header = split_by(top, header, header.separator);
    return match_names(top, header, layout, error);
}

// Of the line that was split last.
static size_t count_units(const table_top *top, bool blanks_too) {
    size_t units = 0;
    for (size_t i = 0; i < top->row->count; i++) {
        span cell = top->row->fields[i];
        const span bracketed = take_bracketed_unit(&cell);
        units += (cell.length == 0 && bracketed.length > 0) || is_unit(cell) ||
                 (blanks_too && unit_is_blank(cell));
    }
    return units;
}

static bool is_sentence(span rest) {
    bool found = false;
    while (rest.length > 0 && !found) {
        found =
            word_is_among(span_take_word(&rest), "the of by for from with and in on at to is are");
    }
    return found;
}

static size_t count_characters(span utf8) {
    size_t count = 0;
    for (size_t i = 0; i < utf8.length; i++) {
        count += (utf8.start[i] & 0xC0) != 0x80;
    }
    return count;
}

// As x2, pos_a, xp and east do. Outside a comment, so does a word with a capital.
static bool looks_like_name(span word, bool commented) {
    static const char measures[] =
        "east north south west down easting northing elevation altitude lon lat longitude latitude "
        "length width height depth radius distance displacement stroke horizontal vertical along "
        "across forward lateral surge sway heave roll pitch yaw heading speed velocity mass";
    const char first = *word.start, last = word.start[word.length - 1];
    return is_word_byte(first) && !is_digit(first) &&
           (count_characters(word) <= 2 || is_digit(last) || span_count(word, '_') ||
            word_is_among(word, measures) || (!commented && first != to_lower(first)));
}

static bool is_mostly_names(line l) {
    size_t words = 0, names = 0;
    for (span word; (word = take_term(&l.content, "-_.:")).length > 0; words++) {
        names += looks_like_name(word, l.commented);
    }
    return 2 * names > words;
}

// Of a line that has a cell for each column. Only spaces, and the commas of a comment, are found
// in prose. A comment that lists the columns just as their position gives them loses nothing.
static bool is_title(const table_top *top, line l) {
    const mentions known = mentions_in(top->request, l.content, top->data.width);
    const bool has_no_names = known.count == 0 && !is_mostly_names(l);
    if (l.commented && (l.numbers > 0 || (known.in_order && known.in_a_row == top->data.width))) {
        return true;
    }
    if (l.separator == ' ') {
        return has_no_names || l.numbers > 0 || is_sentence(l.content) ||
               (!l.commented && !is_space(top->data.separator));
    }
    return has_no_names && l.commented && l.separator == ',' &&
           span_contains(l.content, span_of(", "));
}

// Whether it has a name for each column, though none that is known. If so, splits it.
static bool may_be_header(const table_top *top, line *l) {
    for (const char *separator = SEPARATORS; *separator; separator++) {
        const line tried = split_by(top, *l, *separator);
        const bool spaced = *separator == ' ';
        const bool named = columns_are_named(top->request, top->row->fields, top->row->count);
        const bool is_from_r = has_row_names(tried, top->data) && *l->content.start == '"' &&
                               span_count(top->data.content, '"') == 2;
        const bool is_wider = tried.width > top->data.width && !spaced;
        const bool fits = tried.width == top->data.width || (!named && (is_from_r || is_wider));
        const bool counts = !top->request->lenient || (named && !spaced && !l->commented);
        if (fits && counts && tried.width > 1 && !is_title(top, tried) &&
            count_units(top, true) < top->row->count) {
            *l = tried;
            return true;
        }
    }
    return false;
}

// ---- With no header

// Whether the fields from `first` on are 0, 1, 2, ..., which pandas writes for unnamed columns.
static bool counts_up(const table_top *top, size_t first) {
    split_by(top, top->data, top->data.separator);
    bool counting = !top->request->skip;
    for (size_t i = 0; i < top->row->count && counting; i++) {
        char expected[24];
        snprintf(expected, sizeof expected, "%zu", i - first);
        counting = span_is(top->row->fields[i], i < first ? "" : expected);
    }
    return counting;
}

// Why the columns cannot be told safely by their position, or NULL.
static const char *doubt_about(const table_top *top, line data) {
    const column_request *request = top->request;
    if (counts_up(top, 0) && span_trimmed(line_after(data).rest).length > 0) {
        return "this could be a row of data or pandas' numbers for the columns; say how many "
               "lines are above the data with 'skip'";
    }
    if (has_numbered_columns(request)) {
        return NULL;
    }
    const bool has_halves = data.width % 2 == 0 && bare_layout(request, data.width / 2);
    if (data.separator == ',' && has_halves && !request->decimal_mark &&
        !span_count(data.rest, '.') && !span_count(data.content, '"') &&
        !span_count(data.content, ' ')) {
        return "these commas could separate columns or be decimal commas; give 'decimal: point'";
    }
    return bare_layout(request, data.width)
               ? NULL
               : "it is not clear what these columns are; give their numbers in 'columns'";
}

// A title that lists columns must list them as they are taken. Without one that does, the user is
// told what was assumed, since any words may describe the columns.
static shoal_status check_titles(const table_top *top, const table_layout *layout,
                                 shoal_error *error) {
    const char *taken = bare_layout(top->request, layout->width);
    size_t last_title = 0;
    bool confirmed = false;
    FOR_EACH_LINE_ABOVE_DATA(l, top) {
        const mentions known = mentions_in(top->request, l.content, layout->width);
        const bool is_list = known.in_a_row > 1 || known.count >= layout->width;
        if (is_list && !known.in_order) {
            return REJECT_LINE(top, l, error,
                               "this names other columns than the '%s' of rows with %zu; give "
                               "their numbers in 'columns' beside 'file'" SKIP_HINT,
                               taken, layout->width, l.number);
        }
        confirmed = confirmed || known.in_a_row >= layout->width;
        last_title = take_term((span[]){l.content}, "").length ? l.number : last_title;
    }
    if (last_title && !confirmed) {
        text_printf(top->request->warnings,
                    "%s:%zu: this is no header, so the columns are taken as '%s'; 'skip: %zu' "
                    "beside 'file' confirms that, and 'columns' changes it\n",
                    top->request->file, last_title, taken, last_title);
    }
    return SHOAL_OK;
}

static shoal_status follow_position(const table_top *top, table_layout *layout,
                                    shoal_error *error) {
    const column_request *request = top->request;
    const bool numbered = has_numbered_columns(request);
    const bool indexed =
        counts_up(top, 1) && (numbered || bare_layout(request, top->data.width - 1));
    line data = top->data;
    if (indexed) {
        layout->data = split_by(top, line_after(data), data.separator);
    } else if (data.separator == '\t' && !numbered) {
        layout->data = data = split_by(top, data, ' ');
    }
    const char *doubt = indexed ? NULL : doubt_about(top, data);
    if (doubt) {
        return REJECT_LINE(top, data, error, "%s beside 'file', or add a header row such as '%s'",
                           doubt, request->bare_layouts[0]);
    }
    layout->has_row_names = indexed && !numbered;
    top->row->count = data.width - layout->has_row_names;
    span names = span_of(numbered ? "" : bare_layout(request, top->row->count));
    for (size_t i = 0; i < top->row->count && i < MAX_TABLE_COLUMNS; i++) {
        top->row->fields[i] = span_take_word(&names);
    }
    TRY(match_names(top, data, layout, error));
    return numbered || request->lenient ? SHOAL_OK : check_titles(top, layout, error);
}

// ---- Units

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

shoal_status table_layout_find(const column_request *request, span content, field_row *row,
                               table_layout *layout, shoal_error *error) {
    const table_top top = scan_top(request, content, row);
    if (!top.data.number) {
        const bool lacks_header = !top.header.number && span_trimmed(top.first.rest).length > 0;
        return FAIL(error, SHOAL_BAD_INPUT, "%s has no rows of numbers%s%s%s", request->file,
                    lacks_header ? " and no header such as: " : "",
                    lacks_header ? request->bare_layouts[0] : "",
                    has_no_break_space(content)  ? "; no-break spaces do not separate columns"
                    : has_date_or_clock(content) ? DATE_HINT
                                                 : "");
    }
    if (top.data.width > MAX_TABLE_COLUMNS) {
        return REJECT_LINE(&top, top.data, error, "more columns than the limit of %d",
                           MAX_TABLE_COLUMNS);
    }
    line header = top.header.number                              ? top.header
                  : top.commented_header.width == top.data.width ? top.commented_header
                                                                 : (line){0};
    if (!header.number) {
        FOR_EACH_LINE_ABOVE_DATA(l, &top) {
            header = may_be_header(&top, &l) ? l : header;
        }
    }
    *layout = (table_layout){.data = top.data};
    TRY(header.number ? follow_header(&top, header, layout, error)
                      : follow_position(&top, layout, error));
    if (request->lenient) {
        return SHOAL_OK;
    }
    TRY(take_units(&top, layout, error));
    return check_mentioned_units(&top, layout, error);
}
