// The program's results as Jansson values. A value is NULL where memory ran out, and so then is
// whatever it is put into, which json_print reports.
#ifndef APP_REPORT_JSON_H
#define APP_REPORT_JSON_H

#include <jansson.h>
#include <shoal/status.h>

json_t *json_of_text(const char *word); // with U+FFFD for each byte that is not UTF-8
json_t *json_of_number(double value);   // null unless finite
json_t *json_of_count(uint64_t value);

// Adds a member to an object, or with a NULL name an entry to a list. Both take over `value`.
void json_put(json_t **parent, const char *name, json_t *value);
shoal_status json_print(json_t *value, shoal_error *error);

#endif
