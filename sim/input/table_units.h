// The units of a table's columns, from the lines above its numbers.
#ifndef SIM_INPUT_TABLE_UNITS_H
#define SIM_INPUT_TABLE_UNITS_H

#include "input/table_layout.h"

// How many fields of the line that was split last are units.
size_t count_units(const table_top *top, bool blanks_too);
// Fills in `layout->units` once the columns are known, and warns of a unit that is in doubt.
shoal_status table_units_find(const table_top *top, table_layout *layout, shoal_error *error);

#endif
