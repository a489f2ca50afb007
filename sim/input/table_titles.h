// Telling the prose above a table from the names of its columns.
#ifndef SIM_INPUT_TABLE_TITLES_H
#define SIM_INPUT_TABLE_TITLES_H

#include "input/table_lines.h"

// Cuts off the next run of letters, digits and `joiners`.
span take_term(span *rest, const char *joiners);
// The columns of a table of this width that has no header, or NULL.
const char *bare_layout(const column_request *request, size_t width);

// The known columns that a line mentions.
typedef struct mentions {
    size_t count, in_a_row; // the most with only units between them
    bool in_order;          // that of a table with no header
} mentions;

mentions mentions_in(const column_request *request, span rest, size_t width);

bool is_sentence(span rest);
// Of a line that has a cell for each column.
bool is_title(const table_top *top, line l);

#endif
