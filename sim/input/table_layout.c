#include "input/table_layout.h"

#include "input/table_titles.h"
#include "input/table_units.h"

#include <stdio.h>
#include <string.h>

#define SKIP_HINT "; if it is a title, pass over it with 'skip: %zu'"

static bool has_numbered_columns(const column_request *request) {
    bool any = false;
    for (size_t i = 0; i < request->column_count; i++) {
        any = any || column_number(&request->columns[i]);
    }
    return any;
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
    return request->lenient ? SHOAL_OK : table_units_find(&top, layout, error);
}
