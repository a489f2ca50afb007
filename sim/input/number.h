// Numbers to and from text, with a decimal point whatever the locale.
#ifndef SIM_INPUT_NUMBER_H
#define SIM_INPUT_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

// Reads all of `word` as a finite decimal number, correctly rounded. `mark` is '.' or ','.
bool number_read_marked(const char *word, size_t length, char mark, double *value);
// The same with whichever mark the word has.
bool number_read_either(const char *word, size_t length, double *value);
// The same for a whole string with a point.
bool number_read(const char *word, double *value);

// Returned by value, so that a call can be an argument: printf("%s", number_exact(x).text).
typedef struct number_text {
    char text[40];
} number_text;

// As "%.*g", with at most 17 digits, but with no exponent from 1 to a million: 200, not 2e+02.
number_text number_rounded(double value, int digits);
// Few digits where few will do, and always enough to read back exactly.
number_text number_exact(double value);

#endif
