// Where the words of points lie in device memory; see kernels/primitives/grid/records.cl.
#ifndef GRID_RECORDS_H
#define GRID_RECORDS_H

#include "compute/passes.h"

enum { MAX_RECORD_WORDS = 64 };

// An array that holds `width` consecutive words of every record.
typedef struct plane {
    unsigned first_word, width;
} plane;

typedef struct record_layout {
    unsigned words; // the first three are the position
    plane planes[MAX_RECORD_WORDS];
    unsigned plane_count;
} record_layout;

// Searches read the first `hot_words` of nearly every neighbour. With lanes, every word has its own
// plane; without, planes are as wide as one load, and keep the hot words apart from the others.
record_layout record_layout_plan(unsigned words, unsigned hot_words, unsigned lanes);
void record_layout_define(const record_layout *layout, program *p);

// A buffer of records ends with one more plane, for a key or a quantised position.
static inline size_t record_bytes_each(unsigned words) {
    return (words + 1) * sizeof(uint32_t);
}

// The capacity of a buffer for this many records.
size_t record_capacity_for(size_t count);
bool records_fit(size_t count, size_t capacity);

#endif
