#include "report/json.h"

#include "compute/text.h"
#include "input/number.h"
#include "status.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// Jansson has no unsigned 64-bit integer for a seed, and writes 0.1 with 17 digits. So a number is
// held as a string behind a zero byte, which no text has, and is printed without its quotes.
#define NUMBER_OPENING "\"\\u0000"

json_t *json_of_number(double value) {
    return isfinite(value) ? json_sprintf("%c%s", 0, number_exact(value).text) : json_null();
}

json_t *json_of_count(uint64_t value) {
    return json_sprintf("%c%" PRIu64, 0, value);
}

// In bytes, or 0 where Jansson takes none of the first four for a character.
static size_t character_length(const char *word) {
    for (size_t length = 1; length <= 4 && word[length - 1]; length++) {
        json_t *character = json_stringn(word, length);
        if (character) {
            json_decref(character);
            return length;
        }
    }
    return 0;
}

json_t *json_of_text(const char *word) {
    text valid = {0};
    for (size_t length = 0; *word; word += length ? length : 1) {
        length = character_length(word);
        text_append(&valid, length ? word : "\xEF\xBF\xBD", length ? length : 3);
    }
    json_t *string = valid.failed ? NULL : json_string(valid.data ? valid.data : "");
    text_free(&valid);
    return string;
}

void json_put(json_t **parent, const char *name, json_t *value) {
    json_t *key = name ? json_of_text(name) : NULL;
    if (name ? json_object_set_new(*parent, json_string_value(key), value)
             : json_array_append_new(*parent, value)) {
        json_decref(*parent);
        *parent = NULL;
    }
    json_decref(key);
}

shoal_status json_print(json_t *value, shoal_error *error) {
    char *whole = json_dumps(value, JSON_INDENT(2));
    json_decref(value);
    if (!whole) {
        return FAIL_NO_MEMORY(error);
    }
    const char *rest = whole;
    for (const char *opening; (opening = strstr(rest, NUMBER_OPENING));) {
        const char *digits = opening + strlen(NUMBER_OPENING), *closing = strchr(digits, '"');
        printf("%.*s%.*s", (int)(opening - rest), rest, (int)(closing - digits), digits);
        rest = closing + 1;
    }
    puts(rest);
    free(whole);
    return SHOAL_OK;
}
