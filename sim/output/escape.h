// Putting users' words into files so that they stay words.
#ifndef SIM_OUTPUT_ESCAPE_H
#define SIM_OUTPUT_ESCAPE_H

#include "compute/text.h"

// One cell: quoted where needed, and behind an apostrophe where a spreadsheet would see a formula.
void escape_csv(text *out, const char *word);
// Printable ASCII on one line, with any other byte as %XX.
void escape_line(text *out, const char *word);

#endif
