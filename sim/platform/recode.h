// Converting text to UTF-8.
#ifndef SIM_PLATFORM_RECODE_H
#define SIM_PLATFORM_RECODE_H

#include "compute/text.h"

// Appends text in the encoding of this IANA name (a UTF, or WINDOWS-1252), whose code units have
// `unit` bytes. Returns whether all were valid; one that is not becomes U+FFFD.
bool recode_to_utf8(const char *encoding, size_t unit, const char *bytes, size_t size, text *utf8);

#endif
