// Working out which column of a table is what, and in which unit, by the rule of docs/tables.md.
#ifndef SIM_INPUT_TABLE_LAYOUT_H
#define SIM_INPUT_TABLE_LAYOUT_H

#include "input/table_lines.h"

#define DATE_HINT "; dates and times of day are not read, so give the time since the run's start"

typedef struct table_layout {
    line data;                // the first row of numbers, split as all rows are
    line header;              // or no line
    bool has_row_names;       // a first column, which is not counted among the following
    size_t width;             // columns
    int index[MAX_WANTED];    // of each wanted column, or NO_COLUMN
    double units[MAX_WANTED]; // the size of its unit, or 0
} table_layout;

// `content` is clean UTF-8, and `row` is scratch space.
shoal_status table_layout_find(const column_request *request, span content, field_row *row,
                               table_layout *layout, shoal_error *error);

#endif
