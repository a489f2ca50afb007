// Reading chosen columns of numbers out of a table or a PLY file. docs/tables.md gives the rule.
#ifndef SIM_INPUT_COLUMNS_H
#define SIM_INPUT_COLUMNS_H

#include "input/spool.h"
#include "input/units.h"
#include "status.h"

enum { MAX_WANTED = 48, NO_COLUMN = -1 };

typedef struct wanted_column {
    // Spellings between spaces, the best first. The scene knows the column by the first.
    const char *names;
    const char *newer_names; // unknown to the first release
    bool required;
    quantity of;
    const char *unit;    // the only one that an OTHER quantity may be in
    unsigned companions; // bits of the columns that a one-letter name needs
    // A vector's components follow what the scene says of the position's, which are the first three
    // columns. All three are wanted, in a row.
    const struct wanted_column *along;
    // What the scene says: a name, a number from 1 or "none"; and SI units per unit of the file.
    const char *source;
    double scale;
    const double *no_data; // if set, this number is read as NAN, and so is a cell that has none
    bool is_users;         // the scene has named it, so its column keeps no other meaning
} wanted_column;

typedef struct column_row {
    double values[MAX_WANTED]; // 0 where the file has no such column
    bool present[MAX_WANTED];
    span label; // empty if there is none
} column_row;

typedef struct column_request {
    const char *file; // for messages
    const wanted_column *columns;
    size_t column_count;
    // What a table with no header may hold: lists of first names such as "x y z", ended by NULL.
    const char *const *bare_layouts;
    const size_t *skip; // lines at the top, if the scene says
    char decimal_mark;  // if the scene says
    // Reads as the first release did, for its checkpoints: a unit changes nothing, and what is in
    // doubt is passed over.
    bool lenient;
    text *warnings;       // a line for each
    text *unused;         // receives a list of the columns that are not read
    const char *expected; // optional: spellings, between spaces, that are left off that list
    const spool *home;    // optional: where the bytes lie
    // A message from this gets the row's place put before it.
    shoal_status (*on_row)(void *user, const column_row *row, shoal_error *error);
    void *user;
} column_request;

// Tables with any usual separator, decimal mark, encoding and header. In table.c.
shoal_status table_read(const column_request *request, span bytes, shoal_error *error);
// The vertices of a PLY file. In ply_columns.c.
shoal_status ply_read_columns(const column_request *request, span bytes, shoal_error *error);

// ---- For those two. Messages have no place.

// The number that the scene gives for the column, or 0.
size_t column_number(const wanted_column *wanted);
// The wanted column that goes by this name, or NO_COLUMN.
int column_named(const column_request *request, span name);
// Whether the names include all the required ones that have no number, and there are such.
bool columns_are_named(const column_request *request, const span *names, size_t count);
// Finds the index among `names` of each wanted column, or NO_COLUMN.
shoal_status columns_match(const column_request *request, const span *names, size_t count,
                           int index[MAX_WANTED], shoal_error *error);
void columns_list_unused(const column_request *request, const span *names, size_t count,
                         const int index[MAX_WANTED]);

// Notes in `sizes` the unit that each column's cell gives: all of the cell in a row of units, or
// else the end of its name.
shoal_status columns_take_units(const column_request *request, const span *cells, size_t count,
                                const int index[MAX_WANTED], bool are_names,
                                double sizes[MAX_WANTED], shoal_error *error);
// The scene's scale for the column, or else the size of its unit, or else 1. A velocity takes the
// scale of its position, or only the sign if it has a unit, as any other vector does.
double column_factor(const wanted_column *wanted, double unit);

#endif
