#include "output/escape.h"

#include <string.h>

void escape_csv(text *out, const char *word) {
    const char first = word[strspn(word, " \t\r\n")];
    const bool formula = first && strchr("=+-@", first);
    const char *quote = strpbrk(word, ",;\"\t\r\n") ? "\"" : "";
    text_printf(out, "%s%s", quote, formula ? "'" : "");
    for (; *word; word++) {
        text_append(out, *word == '"' ? "\"\"" : word, *word == '"' ? 2 : 1);
    }
    text_printf(out, "%s", quote);
}

void escape_line(text *out, const char *word) {
    for (; *word; word++) {
        const unsigned char byte = (unsigned char)*word;
        text_printf(out, byte < ' ' || byte > '~' || byte == '%' ? "%%%02X" : "%c", byte);
    }
}
