#include "compute/tape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What launches must have in common to be merged. It has no padding, and is compared bytewise.
typedef struct launch_kind {
    compute_program *kernels;
    const pass *pass;
    size_t groups, group, first, flagged, row_size;
} launch_kind;

typedef struct launch {
    size_t position; // within its take
    launch_kind kind;
    size_t row; // its place among the rows; once merged, that of its first in the table
    size_t copies;
} launch;

static size_t count_of(const tape *t) {
    return t->launches.length / sizeof(launch);
}

static void play(compute *c, const launch *one, const buffer_pool *pool, cl_mem table) {
    const launch_kind *kind = &one->kind;
    const compute_range range = {kind->groups * kind->group, kind->group, kind->first,
                                 kind->flagged, one->copies};
    char name[MAX_KERNEL_NAME];
    snprintf(name, sizeof name, "pass_%s", kind->pass->name);
    LAUNCH(c, kind->kernels, name, range, ARG(pool->buffer), ARG(table), ARG_U32(one->row));
}

// ---- Recording

void tape_record(tape *t, compute *c) {
    c->tape = t;
    t->first_launch = t->launches.length;
    t->first_row = t->rows.length;
}

static void pad_row(text *rows, size_t start, size_t length) {
    static const char zeros[WIDEST_ALIGNMENT] = {0};
    text_append(rows, zeros, rows->failed ? 0 : start + length - rows->length);
}

// Returns its size.
static size_t append_row(compute *c, text *rows, const compute_arg *args, const bool *are_buffers,
                         size_t arg_count) {
    const size_t start = rows->length;
    size_t used = 0;
    for (size_t i = 0; i < arg_count; i++) {
        cl_mem buffer = are_buffers[i] ? *(const cl_mem *)args[i].value : NULL;
        const pool_piece *piece = pool_piece_of(buffer);
        const cl_ulong offset = piece ? piece->offset : CL_ULONG_MAX;
        const compute_arg arg = are_buffers[i] ? ARG(offset) : args[i];
        compute_check(c, buffer && !piece ? CL_INVALID_MEM_OBJECT : CL_SUCCESS, "recording a pass");
        pad_row(rows, start, tape_next_place(&used, arg.size));
        text_append(rows, arg.value, arg.size);
    }
    pad_row(rows, start, tape_row_size(used));
    compute_check_memory(c, !rows->failed, "recording a pass");
    return tape_row_size(used);
}

void tape_add(compute *c, compute_program *kernels, const pass *which, compute_range range,
              const compute_arg *args, const bool *are_buffers, size_t arg_count) {
    if (!compute_ok(c) || range.items == 0) {
        return;
    }
    tape alone = {0}, *t = c->tape ? c->tape : &alone;
    launch added = {(t->launches.length - t->first_launch) / sizeof added,
                    {kernels, which, (range.items + range.group - 1) / range.group, range.group,
                     range.first, range.flagged, 0},
                    t->rows.length,
                    1};
    added.kind.row_size = append_row(c, &t->rows, args, are_buffers, arg_count);
    if (c->tape) {
        text_append(&t->launches, &added, sizeof added);
        compute_check_memory(c, !t->launches.failed, "recording a pass");
    } else {
        compute_write(c, c->pool->row, 0, alone.rows.data, alone.rows.length);
        play(c, &added, c->pool, c->pool->buffer);
        text_free(&alone.rows);
    }
}

void tape_erase_take(tape *t) {
    t->launches.length = t->first_launch;
    t->rows.length = t->first_row;
}

static int compare_launches(const void *first, const void *second) {
    const launch *a = first, *b = second;
    return a->position != b->position ? (a->position > b->position) - (a->position < b->position)
                                      : memcmp(&a->kind, &b->kind, sizeof a->kind);
}

bool tape_takes_match(const tape *a, const tape *b) {
    const size_t bytes = a->launches.length - a->first_launch;
    bool same = bytes == b->launches.length - b->first_launch;
    for (size_t at = 0; at < bytes && same; at += sizeof(launch)) {
        same = compare_launches(a->launches.data + a->first_launch + at,
                                b->launches.data + b->first_launch + at) == 0;
    }
    return same && (bytes == 0 || memcmp(a->rows.data + a->first_row, b->rows.data + b->first_row,
                                         a->rows.length - a->first_row) == 0);
}

// ---- Playing

void tape_merge(tape *t, compute *c) {
    launch *all = (launch *)t->launches.data;
    const size_t count = count_of(t);
    size_t merged = 0;
    text table = {0};
    if (count > 0) {
        qsort(all, count, sizeof *all, compare_launches);
    }
    for (size_t i = 0; i < count; i++) {
        const launch one = all[i];
        if (merged == 0 || compare_launches(&all[merged - 1], &one) != 0) {
            all[merged++] = (launch){one.position, one.kind, .row = table.length};
        }
        all[merged - 1].copies++;
        text_append(&table, t->rows.data + one.row, one.kind.row_size);
    }
    t->launches.length = merged * sizeof *all;
    compute_fill_from(c, &t->table, &table);
}

void tape_play(const tape *t, compute *c, const buffer_pool *pool) {
    for (size_t i = 0; i < count_of(t); i++) {
        play(c, (const launch *)t->launches.data + i, pool, t->table);
    }
}

void tape_rewind(tape *t) {
    t->launches.length = t->rows.length = 0;
}

void tape_free(tape *t, compute *c) {
    text_free(&t->launches);
    text_free(&t->rows);
    compute_release(c, &t->table);
}
