// An external merge sort: short runs are sorted in memory, and then merged two by two.
#ifndef SIM_INPUT_SPOOL_SORT_H
#define SIM_INPUT_SPOOL_SORT_H

#include "input/spool.h"

// Replaces a closed spool's items by the same in order. False where memory runs out.
bool spool_sort(spool *s, size_t item_size, int (*compare)(const void *, const void *));

#endif
