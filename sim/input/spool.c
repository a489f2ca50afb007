#include "input/spool.h"

#include "platform/paths.h"
#include "platform/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_HELD = 1 << 20, ROWS_HELD = 1 << 12 };

static bool is_mapped(const spool *s) {
    return s && s->filed > 0 && !s->file;
}

// ---- Writing

static void give_up_file(spool *s) {
    text all = {0};
    if (s->filed > 0 && text_resize(&all, s->filed)) {
        all.failed = !file_seek(s->file, 0) || fread(all.data, s->filed, 1, s->file) != 1;
    }
    text_append(&all, s->held.data, s->held.length);
    spool_free(s);
    *s = (spool){.held = all, .stays_in_memory = true};
}

static void file_held(spool *s) {
    s->file = s->file ? s->file : scratch_open();
    if (s->file && fwrite(s->held.data, s->held.length, 1, s->file) == 1) {
        s->filed += s->held.length;
        s->held.length = 0;
    } else {
        give_up_file(s);
    }
}

void spool_append(spool *s, const void *bytes, size_t size) {
    text_append(&s->held, bytes, size);
    if (s->held.length >= MOST_HELD && !s->stays_in_memory && !s->held.failed) {
        file_held(s);
    }
}

bool spool_close(spool *s) {
    text_append(&s->held, "", 1);
    if (s->file && !s->held.failed) {
        file_held(s);
    }
    const char *mapped = s->file && !s->held.failed ? scratch_map(s->file, s->filed) : NULL;
    if (mapped) {
        fclose(s->file);
        text_free(&s->held);
        *s = (spool){{mapped, s->filed - 1}, .filed = s->filed};
        return true;
    }
    if (s->file && !s->held.failed) {
        give_up_file(s);
    }
    s->bytes = s->held.failed ? span_of("") : (span){s->held.data, s->held.length - 1};
    return !s->held.failed;
}

void spool_free(spool *s) {
    if (is_mapped(s)) {
        scratch_unmap(s->bytes.start, s->filed);
    }
    if (s->file) {
        fclose(s->file);
    }
    text_free(&s->held);
    *s = (spool){0};
}

// ---- Reading

void spool_shed(const spool *s) {
    if (is_mapped(s)) {
        scratch_shed(s->bytes.start, s->filed);
    }
}

void spools_pass_row(const spool *all, size_t count, size_t row) {
    for (size_t k = 0; row % ROWS_HELD == 0 && k < count; k++) {
        spool_shed(&all[k]);
    }
}

void spool_pass_row(const spool *s, size_t row) {
    spools_pass_row(s, s != NULL, row);
}

static void put_in_spool(void *s, const void *bytes, size_t size) {
    spool_append(s, bytes, size);
}

static void put_in_text(void *t, const void *bytes, size_t size) {
    text_append(t, bytes, size);
}

byte_sink sink_of_spool(spool *s) {
    return (byte_sink){put_in_spool, s};
}

byte_sink sink_of_text(text *t) {
    return (byte_sink){put_in_text, t};
}

void sink_pour(byte_sink to, span bytes, const spool *home) {
    while (bytes.length > 0) {
        const size_t some = bytes.length < MOST_HELD ? bytes.length : MOST_HELD;
        to.put(to.user, bytes.start, some);
        span_skip(&bytes, some);
        spool_shed(home);
    }
}

// ---- Sorting: runs are sorted in memory, and then merged two by two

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
    size_t length = (MOST_HELD / item_size + 1) * item_size;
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
