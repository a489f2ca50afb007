// The numbers in binary files.
#ifndef SIM_INPUT_BINARY_H
#define SIM_INPUT_BINARY_H

#include "input/words.h"

#include <stdint.h>

// The whole number in `size` bytes.
uint64_t unsigned_at(const char *bytes, size_t size, bool big_endian);
// The float or the double, by its size.
double real_at(const char *bytes, size_t size, bool big_endian);
// Whether what follows binary records is only some text and some padding, as some writers leave.
bool is_trailer(span rest);

#endif
