// Text as editors and spreadsheets save it.
#ifndef SIM_INPUT_ENCODING_H
#define SIM_INPUT_ENCODING_H

#include "input/file.h"

// Makes UTF-8 with plain line feeds and no byte-order mark out of UTF-8, UTF-16, UTF-32 or Latin-1
// with any line ends. `name` is for messages. The caller frees `clean`, after a failure too.
shoal_status decode_text(const char *name, span bytes, text *clean, shoal_error *error);
// The same for a file that may be large and lie in the spool `home`. Any `amend` gets each piece,
// which ends with a digit or is the last.
shoal_status decode_in_pieces(const char *name, span bytes, const spool *home,
                              void (*amend)(text *piece), spool *clean, shoal_error *error);

// Appends the bytes with each %XX undone.
void append_unescaped(text *plain, span escaped);

span without_byte_order_mark(span utf8);

// Whether this is UTF-8 without line breaks or other control characters.
bool is_one_line(span s);

#endif
