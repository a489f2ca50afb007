#include "grid/records.h"

enum { PADDING = 64 }; // lanes read past the last record, and planes start on a cache line

record_layout record_layout_plan(unsigned words, unsigned hot_words, unsigned lanes) {
    record_layout layout = {.words = words};
    for (unsigned word = 0; word < words;) {
        const unsigned left = (word < hot_words ? hot_words : words) - word;
        const unsigned width = lanes > 1 ? 1 : left >= 4 ? 4 : left >= 2 ? 2 : 1;
        layout.planes[layout.plane_count++] = (plane){word, width};
        word += width;
    }
    return layout;
}

void record_layout_define(const record_layout *layout, program *p) {
    program_define(p, "RECORD_WORDS", layout->words);
    text_printf(&p->defines, "#define FOR_EACH_PLANE(X)");
    for (const plane *at = layout->planes; at < layout->planes + layout->plane_count; at++) {
        text_printf(&p->defines, " X(%u, %u)", at->first_word, at->width);
    }
    text_printf(&p->defines, "\n");
}

// An odd number of cache lines, so that the planes do not compete for the same cache sets.
size_t record_capacity_for(size_t count) {
    return ((count + 2 * PADDING - 1) / PADDING | 1) * PADDING;
}

bool records_fit(size_t count, size_t capacity) {
    return count + PADDING <= capacity;
}
