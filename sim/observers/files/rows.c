// Writes something for each particle in the order of the ids. Where ranks share a file, the first
// merges their rows, a window of ids at a time, and so never holds many.
#include "observers/files/snapshot.h"

#include <stdlib.h>

enum { WINDOW_ROWS = 1 << 16 }; // of all ranks together

// Its bytes follow.
typedef struct row_head {
    uint64_t id, size;
} row_head;

static row_head head_at(const char *row) {
    row_head head;
    memcpy(&head, row, sizeof head);
    return head;
}

static int compare_rows(const void *a, const void *b) {
    const uint64_t x = head_at(*(const char *const *)a).id, y = head_at(*(const char *const *)b).id;
    return (x > y) - (x < y);
}

static bool write_in_order(const text *rows, FILE *stream) {
    text starts = {0};
    for (const char *at = rows->data; at < rows->data + rows->length;
         at += sizeof(row_head) + head_at(at).size) {
        text_append(&starts, &at, sizeof at);
    }
    const char **start = (const char **)starts.data;
    const size_t count = starts.failed ? 0 : starts.length / sizeof *start;
    if (count > 0) {
        qsort(start, count, sizeof *start, compare_rows);
    }
    for (size_t i = 0; i < count; i++) {
        fwrite(start[i] + sizeof(row_head), 1, head_at(start[i]).size, stream);
    }
    const bool ok = !starts.failed;
    text_free(&starts);
    return ok;
}

static int64_t id_at(const shoal_snapshot *s, size_t index) {
    return index < s->count ? (int64_t)s->id[s->order[index]] : INT64_MAX;
}

static bool merge_rows(const shoal_snapshot *s, row_maker *make, const void *source, FILE *stream) {
    text own = {0}, all = {0};
    bool ok = true;
    size_t next = 0;
    for (int64_t end = 0; end < INT64_MAX && ok;) {
        end = ranks_reduce_one(s->ranks, id_at(s, next + WINDOW_ROWS / s->ranks->count + 1),
                               RANKS_MIN);
        for (own.length = 0; id_at(s, next) < end && !own.failed; next++) {
            const size_t start = own.length;
            row_head head = {(uint64_t)id_at(s, next), 0};
            text_append(&own, &head, sizeof head);
            make(source, next, &own);
            head.size = own.length - start - sizeof head;
            if (!own.failed) {
                memcpy(own.data + start, &head, sizeof head);
            }
        }
        ok = !own.failed && ranks_collect(s->ranks, own.data, own.length, &all) &&
             write_in_order(&all, stream);
    }
    text_free(&own);
    text_free(&all);
    return ok;
}

bool snapshot_write_rows(shoal_snapshot *s, row_maker *make, const void *source, FILE *stream) {
    snapshot_prepare(s);
    if (s->ranks) {
        return merge_rows(s, make, source, stream);
    }
    text row = {0};
    for (size_t i = 0; i < s->count && !row.failed && !ferror(stream); i++) {
        row.length = 0;
        make(source, i, &row);
        fwrite(row.data ? row.data : "", 1, row.length, stream);
    }
    const bool ok = !row.failed;
    text_free(&row);
    return ok;
}
