// Sums to which the particles of every rank add.
#include "core/division_state.h"

// NULL for zeros.
static const int32_t *agreed_words(const shared_sums *sums) {
    return sums->agreed.length > 0 ? (const int32_t *)sums->agreed.data : NULL;
}

static bool make_room(const world *w, shared_sums *sums) {
    return compute_check_memory(w->compute, text_resize(&sums->agreed, sums->bytes),
                                "sharing sums among ranks");
}

// Word k of low and high halves, or of plain words, as one number.
static int64_t value_at(const shared_sums *sums, const int32_t *words, size_t k) {
    if (!words || (sums->carries && k / sums->carries % 2)) {
        return 0;
    }
    return words[k] + (sums->carries ? words[k + sums->carries] * ((int64_t)1 << 32) : 0);
}

void sums_remember(const world *w, shared_sums *sums) {
    if (world_ranks(w) && make_room(w, sums)) {
        compute_read(w->compute, *sums->buffer, 0, sums->agreed.data, sums->bytes);
    }
}

// The ranks add up what each has changed.
static void agree(const world *w, shared_sums *sums) {
    division *d = w->division;
    const size_t count = sums->bytes / sizeof(u32);
    if (!routing_resize(w, &d->inbox, sums->bytes) ||
        !routing_resize(w, &d->outbox, count * sizeof(int64_t))) {
        return;
    }
    compute_read(w->compute, *sums->buffer, 0, d->inbox.data, sums->bytes);
    int32_t *words = (int32_t *)d->inbox.data;
    int64_t *changes = (int64_t *)d->outbox.data;
    for (size_t k = 0; k < count && compute_ok(w->compute); k++) {
        changes[k] = value_at(sums, words, k) - value_at(sums, agreed_words(sums), k);
    }
    if (!world_ranks(w)) {
        return;
    }
    d->ranks->reduce(changes, count, RANKS_SUM);
    for (size_t k = 0; k < count; k++) {
        const bool is_high = sums->carries && k / sums->carries % 2;
        const size_t low = is_high ? k - sums->carries : k;
        const int64_t value = value_at(sums, agreed_words(sums), low) + changes[low];
        words[k] = (int32_t)(is_high ? (value - (int32_t)value) / ((int64_t)1 << 32) : value);
    }
    compute_write(w->compute, *sums->buffer, 0, words, sums->bytes);
    if (make_room(w, sums)) {
        memcpy(sums->agreed.data, words, sums->bytes);
    }
}

void sums_agree(const world *w, shared_sums *sums) {
    if (world_ranks(w) && sums->bytes > 0) {
        agree(w, sums);
    }
    text_free(&sums->agreed);
}

void words_agree(const world *w, cl_mem buffer, size_t count) {
    enum { AT_ONCE = 1 << 18 };
    for (size_t first = 0; first < count && world_ranks(w) &&
                           routing_resize(w, &w->division->inbox, AT_ONCE * sizeof(u32));
         first += AT_ONCE) {
        const size_t some = count - first < AT_ONCE ? count - first : AT_ONCE;
        u32 *words = (u32 *)w->division->inbox.data;
        compute_read(w->compute, buffer, first * sizeof *words, words, some * sizeof *words);
        ranks_add_words(world_ranks(w), words, some);
        compute_write(w->compute, buffer, first * sizeof *words, words, some * sizeof *words);
    }
}

void maximum_agree(const world *w, cl_mem buffer) {
    u32 word = 0;
    if (world_ranks(w)) {
        compute_read(w->compute, buffer, 0, &word, sizeof word);
        word = (u32)ranks_reduce_one(world_ranks(w), word, RANKS_MAX);
        compute_write(w->compute, buffer, 0, &word, sizeof word);
    }
}

// In the order of the ranks, so that all get the same bits.
void floats_agree(const world *w, cl_mem buffer, size_t count, ranks_op op) {
    division *d = w->division;
    const size_t bytes = count * sizeof(float);
    if (!world_ranks(w) || count == 0 || !routing_resize(w, &d->outbox, bytes) ||
        !routing_resize(w, &d->inbox, d->ranks->count * bytes)) {
        return;
    }
    float *own = (float *)d->outbox.data;
    const float *all = (const float *)d->inbox.data;
    compute_read(w->compute, buffer, 0, own, bytes);
    if (!world_ranks(w)) {
        return;
    }
    d->ranks->gather(own, bytes, d->inbox.data);
    for (size_t i = 0; i < count; i++) {
        double value = all[i];
        for (size_t k = 1; k < d->ranks->count; k++) {
            value = op == RANKS_SUM ? value + all[k * count + i] : fmax(value, all[k * count + i]);
        }
        own[i] = (float)value;
    }
    compute_write(w->compute, buffer, 0, own, bytes);
}

// ---- Those of a step

void world_share_sums(world *w, shared_sums sums) {
    division *d = w->division;
    if (d && *sums.buffer &&
        compute_check(w->compute, d->sum_count < MAX_SHARED_SUMS ? CL_SUCCESS : CL_OUT_OF_RESOURCES,
                      "sharing sums among ranks")) {
        d->sums[d->sum_count++] = sums;
    }
}

void sums_begin_step(world *w) {
    for (shared_sums *s = w->division->sums; s < w->division->sums + w->division->sum_count; s++) {
        s->agreed.length = 0;
        if (s->cleared) {
            engine_zero(w->engine, *s->buffer, s->bytes);
        } else {
            sums_remember(w, s);
        }
    }
}

void sums_agree_in_step(world *w, bool all) {
    for (shared_sums *s = w->division->sums; s < w->division->sums + w->division->sum_count; s++) {
        if (all || s->read_at_once) {
            agree(w, s);
        }
    }
}

bool world_sum_is_zero(world *w, const cl_mem *buffer, size_t word) {
    for (size_t i = 0; world_ranks(w) && i < w->division->sum_count; i++) {
        shared_sums *s = &w->division->sums[i];
        if (s->buffer == buffer && s->agreed.length > 0) {
            return value_at(s, agreed_words(s), word) == 0;
        }
    }
    return false;
}
