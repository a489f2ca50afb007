// Numbers with a decimal point, whatever locale the host program has chosen.
#ifndef SIM_PLATFORM_C_LOCALE_H
#define SIM_PLATFORM_C_LOCALE_H

#include <stddef.h>

// May change the point in `word`.
double c_locale_strtod(char *word, char **end);
// As snprintf with "%.*g".
void c_locale_print(char *word, size_t size, int digits, double value);

#endif
