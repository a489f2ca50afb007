#include "input/file.h"
#include "input/limits.h"
#include "scene/yaml_text.h"

#include <stdlib.h>
#include <string.h>

// The number in a \uXXXX at the start, or 0.
static uint32_t escaped_unit(span s) {
    char digits[5] = "";
    if (s.length < 6 || !span_starts_with(s, "\\u")) {
        return 0;
    }
    memcpy(digits, s.start + 2, 4);
    return (uint32_t)strtoul(digits, NULL, 16);
}

// JSON escapes a character beyond 16 bits as two halves, which YAML does not allow.
static void append_json(text *tidy, span line) {
    while (line.length > 0) {
        const uint32_t high = escaped_unit(line) - 0xD800;
        const uint32_t low =
            high < 0x400 ? escaped_unit((span){line.start + 6, line.length - 6}) - 0xDC00 : 0x400;
        const size_t length = low < 0x400 ? 12 : span_starts_with(line, "\\\\") ? 2 : 1;
        if (low < 0x400) {
            text_printf(tidy, "\\U%08X", (unsigned)(0x10000 + high * 0x400 + low));
        } else {
            text_append(tidy, line.start, length);
        }
        span_skip(&line, length);
    }
}

shoal_status yaml_text_tidy(const document *doc, span yaml, text *tidy) {
    const bool is_json = span_starts_with(span_trimmed(yaml), "{");
    size_t directives = 0; // libyaml compares each with all the others
    for (uint32_t number = 1; yaml.length > 0; number++) {
        span line = span_take_line(&yaml);
        if (span_starts_with(line, "%") && ++directives > MAX_MAP_ENTRIES) {
            const node at = {.place = {number, 1, false}};
            return REJECT(doc, &at, "more directives than the limit of %d", MAX_MAP_ENTRIES);
        }
        const span content = span_trimmed(line);
        const bool indent_counts = !is_json && content.length > 0 && *content.start != '#';
        for (; !indent_counts && line.start < content.start; span_skip(&line, 1)) {
            text_append(tidy, " ", 1);
        }
        if (is_json && !span_starts_with(content, "//")) {
            append_json(tidy, line);
        } else if (!is_json) {
            text_append(tidy, line.start, line.length);
        }
        text_append(tidy, "\n", 1);
    }
    return tidy->failed ? FAIL_NO_MEMORY(doc->error) : SHOAL_OK;
}
