#include "input/spool_sort.h"

#include "input/byte_sink.h"

#include <stdlib.h>

typedef struct ordering {
    size_t size;
    int (*compare)(const void *, const void *);
} ordering;

static span take_run(span *rest, size_t length) {
    const span run = {rest->start, length < rest->length ? length : rest->length};
    span_skip(rest, run.length);
    return run;
}

static void sort_runs(const spool *from, size_t length, ordering by, spool *to) {
    text run = {0};
    for (span rest = from->bytes; rest.length > 0 && !run.failed; run.length = 0) {
        sink_pour(sink_of_text(&run), take_run(&rest, length), from);
        if (run.data && !run.failed) {
            qsort(run.data, run.length / by.size, by.size, by.compare);
            spool_append(to, run.data, run.length);
        }
    }
    to->held.failed |= run.failed;
    text_free(&run);
}

static void merge_runs(const spool *from, size_t length, ordering by, spool *to) {
    size_t row = 0;
    for (span rest = from->bytes; rest.length > 0;) {
        span a = take_run(&rest, length), b = take_run(&rest, length);
        while (a.length > 0 || b.length > 0) {
            span *least = !b.length || (a.length && by.compare(a.start, b.start) <= 0) ? &a : &b;
            spool_append(to, take_run(least, by.size).start, by.size);
            spool_pass_row(from, row++);
        }
    }
}

static bool replace(spool *s, spool next) {
    spool_free(s);
    *s = next;
    return spool_close(s);
}

bool spool_sort(spool *s, size_t item_size, int (*compare)(const void *, const void *)) {
    const ordering by = {item_size, compare};
    size_t length = (SPOOL_HELD_BYTES / item_size + 1) * item_size;
    spool next = {0};
    sort_runs(s, length, by, &next);
    bool ok = replace(s, next);
    for (; ok && length < s->bytes.length; length *= 2) {
        next = (spool){0};
        merge_runs(s, length, by, &next);
        ok = replace(s, next);
    }
    return ok;
}
