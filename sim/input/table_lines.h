// What the lines at the top of a table are: titles, a header, units, or the first row of numbers.
#ifndef SIM_INPUT_TABLE_LINES_H
#define SIM_INPUT_TABLE_LINES_H

#include "input/columns.h"
#include "input/fields.h"

#define SEPARATORS ";\t,| " // of equally good ones, the first is taken

typedef struct line {
    span content, rest; // `rest` is the text from this line on
    size_t number;      // 0 for no line
    bool commented;     // `content` then lacks the marks
    char separator;
    size_t width, numbers, words; // its fields; empty ones are neither numbers nor words
} line;

typedef struct table_top {
    const column_request *request;
    field_row *row;                // the fields of the line that was split last
    line first;                    // past what the scene skips
    line header, commented_header; // the last above the data that name the required columns
    line data;
} table_top;

table_top scan_top(const column_request *request, span content, field_row *row);
line line_after(line l);
// The same line, with its fields counted anew and put in `top->row`.
line split_by(const table_top *top, line l, char separator);

#define REJECT_LINE(top, l, error, format, ...)                                                    \
    FAIL(error, SHOAL_BAD_INPUT, "%s:%zu: " format, (top)->request->file, (l).number, __VA_ARGS__)
#define FOR_EACH_LINE_ABOVE_DATA(l, top)                                                           \
    for (line(l) = (top)->first; (l).number < (top)->data.number; (l) = line_after(l))

#endif
