// Splitting delimited text into rows of fields, with libcsv.
#ifndef SIM_INPUT_FIELDS_H
#define SIM_INPUT_FIELDS_H

#include "input/file.h"
#include "input/limits.h"

// Zero-initialise it, and use it for any number of rows. Memory ran out if `content.failed`.
typedef struct field_row {
    span fields[MAX_TABLE_COLUMNS]; // without their quotes and the spaces around them
    size_t count;                   // up to the last that is not empty; may pass the limit
    size_t line_count;              // more than one where a quoted field holds line breaks
    text content, line;             // the fields, with a space after each; a copy of their line
} field_row;

// Cuts the next row off `rest`. The separator ' ' stands for any run of spaces and tabs.
void field_row_take(span *rest, char separator, field_row *row);
void field_row_free(field_row *row);

// Turns no-break spaces that pad a field into plain ones. Within a number they may mark thousands,
// so those stay.
void unpad_fields(text *table);
// What a spreadsheet writes for a failed formula, such as #N/A.
bool begins_with_cell_error(span s);
// What follows the marks of a comment line, which are #, % or //. False for any other line.
bool line_is_comment(span line, span *content);

#endif
