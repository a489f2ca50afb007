#include "platform/ranks.h"

#include <stdlib.h>
#include <string.h>

int64_t ranks_reduce_one(const shoal_ranks *r, int64_t value, ranks_op op) {
    if (r) {
        r->reduce(&value, 1, op);
    }
    return value;
}

void ranks_add_words(const shoal_ranks *r, uint32_t *words, size_t count) {
    enum { AT_ONCE = 1 << 13 };
    int64_t sums[AT_ONCE];
    for (size_t first = 0; r && first < count; first += AT_ONCE) {
        const size_t some = count - first < AT_ONCE ? count - first : AT_ONCE;
        for (size_t i = 0; i < some; i++) {
            sums[i] = words[first + i];
        }
        r->reduce(sums, some, RANKS_SUM);
        for (size_t i = 0; i < some; i++) {
            words[first + i] = (uint32_t)sums[i];
        }
    }
}

shoal_status ranks_agree(const shoal_ranks *r, shoal_status own, shoal_error *error) {
    return r ? r->agree(own, error) : own;
}

bool ranks_collect(const shoal_ranks *r, const void *bytes, size_t size, text *all) {
    uint64_t *out_sizes = calloc(2 * (size_t)r->count, sizeof *out_sizes);
    if (!out_sizes) {
        return false;
    }
    uint64_t *in_sizes = out_sizes + r->count, total = 0;
    out_sizes[0] = size;
    r->transpose(out_sizes, in_sizes);
    for (unsigned k = 0; k < r->count; k++) {
        total += in_sizes[k];
    }
    const bool has_room = text_resize(all, total);
    if (has_room) {
        r->exchange(bytes, out_sizes, all->data, in_sizes, 1);
    }
    free(out_sizes);
    return has_room;
}

bool ranks_broadcast(const shoal_ranks *r, text *bytes) {
    const size_t size =
        (size_t)ranks_reduce_one(r, r->rank ? 0 : (int64_t)bytes->length, RANKS_SUM);
    const size_t count = size / sizeof(int64_t) + 1;
    int64_t *words = calloc(count, sizeof *words);
    if (!words) {
        return false;
    }
    memcpy(words, r->rank || !size ? "" : bytes->data, r->rank ? 0 : size);
    r->reduce(words, count, RANKS_SUM);
    bytes->length = 0;
    text_append(bytes, words, size);
    free(words);
    return !bytes->failed;
}
