#include "input/spool.h"

#include "platform/paths.h"
#include "platform/scratch.h"

enum { ROWS_HELD = 1 << 12 };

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
    if (s->held.length >= SPOOL_HELD_BYTES && !s->stays_in_memory && !s->held.failed) {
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
