// Bytes that are written once and then read in order, and may be too many to hold: every rank walks
// through all of a particle file. Beyond a few they go to a scratch file, which is read as if it
// were memory. Where the disk does not take them, they stay in memory.
//
// Start from zero, append, close, read, and free. A closed one may be read from any thread.
#ifndef SIM_INPUT_SPOOL_H
#define SIM_INPUT_SPOOL_H

#include "compute/text.h"
#include "input/words.h"

#include <stdio.h>

enum { SPOOL_HELD_BYTES = 1 << 20 }; // beyond so many, they go to the file

typedef struct spool {
    span bytes; // once it is closed; a zero follows them
    text held;  // those that are not in the file
    FILE *file;
    size_t filed;
    bool stays_in_memory;
} spool;

void spool_append(spool *s, const void *bytes, size_t size);
// False where memory has run out.
bool spool_close(spool *s);
void spool_free(spool *s);

// A reader calls this for each row, and so holds only the last few. `s` may be NULL.
void spool_pass_row(const spool *s, size_t row);
void spools_pass_row(const spool *all, size_t count, size_t row);
// Gives back the memory of all that has been read.
void spool_shed(const spool *s);

#endif
