// Cuts space into regions with equal counts, by recursive coordinate bisection (Berger and Bokhari
// 1987). Each rank keeps a sample of its own particles, and only sums over those are exchanged.
#include "core/division_state.h"

#include <stdlib.h>

enum {
    SAMPLES = 8192, // for each rank; they give its count to about 1%
    DIGIT_BITS = 4, // of a cut's place, that one round of sums decides
    DIGITS = 1 << DIGIT_BITS,
    MOMENTS = 7,        // the count, and the sums of each coordinate and of its square
    SPREAD_UNITS = 4096 // to the domain's longest side
};

// A cut turns only for an axis whose variance is this much greater, since that moves many
// particles.
static const double turning_ratio = 2;

static region all_space(float furthest) {
    return (region){{{-INFINITY, -INFINITY, -INFINITY, -furthest}},
                    {{INFINITY, INFINITY, INFINITY, furthest}}};
}

region world_region(const world *w) {
    return w->division ? w->division->own : all_space(0);
}

region region_of(const division *d, unsigned rank) {
    region r = all_space(d->furthest);
    for (unsigned first = 0, end = d->ranks->count; end - first > 1;) {
        const unsigned middle = (first + end) / 2;
        const cut c = d->cuts[middle];
        if (rank < middle) {
            r.high.s[c.axis] = fminf(r.high.s[c.axis], c.place);
            end = middle;
        } else {
            r.low.s[c.axis] = fmaxf(r.low.s[c.axis], c.place);
            first = middle;
        }
    }
    return r;
}

typedef struct sample {
    float at[3];
    u32 group; // its first rank
} sample;

// Ranks that have yet to be told apart. It is kept at the index of the first.
typedef struct group {
    unsigned end;
    u32 key;          // the digits of the cut's place that are known
    int64_t short_by; // samples that its lower half lacks, of those that begin with these digits
} group;

typedef struct bisection {
    world *world;
    sample *samples;
    size_t sample_count;
    group *groups;
    int64_t *sums; // DIGITS for each rank
} bisection;

#define FOR_EACH_SAMPLE(s, b)                                                                      \
    for (sample *s = (b)->samples; (s) < (b)->samples + (b)->sample_count; (s)++) // NOLINT
// Those of more than one rank.
#define FOR_EACH_GROUP(first, b)                                                                   \
    for (unsigned first = 0; (first) < (b)->world->division->ranks->count; /* NOLINT */            \
         (first) = (b)->groups[first].end)                                                         \
        if ((b)->groups[first].end - (first) > 1)

static unsigned middle_of(const bisection *b, unsigned first) {
    return (first + b->groups[first].end) / 2;
}

static cut *cut_of(const bisection *b, unsigned first) {
    return &b->world->division->cuts[middle_of(b, first)];
}

// Keys are in the order of their floats.
static u32 key_of(float place) {
    u32 bits = 0;
    memcpy(&bits, &place, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static float place_of(u32 key) {
    float place = 0;
    memcpy(&place, &(u32){key >> 31 ? key & ~(1U << 31) : ~key}, sizeof place);
    return isfinite(place) ? place : 0;
}

static size_t clear_sums(bisection *b, size_t each) {
    const size_t count = each * b->world->division->ranks->count;
    memset(b->sums, 0, count * sizeof *b->sums);
    return count;
}

// Across the axis along which its samples spread most. Those far outside the domain count as at
// its side.
static void choose_axes(bisection *b) {
    const division *d = b->world->division;
    const grid_box box = world_box(b->world);
    const double unit = fmax(fmax(box.size[0], box.size[1]), box.size[2]) / SPREAD_UNITS;
    const size_t count = clear_sums(b, MOMENTS);
    FOR_EACH_SAMPLE(s, b) {
        int64_t *sums = b->sums + (size_t)s->group * MOMENTS;
        sums[0]++;
        for (int axis = 0; axis < 3; axis++) {
            const int64_t x =
                (int64_t)(fmin(fmax(s->at[axis] - box.corner[axis], 0), box.size[axis]) / unit);
            sums[1 + axis] += x;
            sums[4 + axis] += x * x;
        }
    }
    d->ranks->reduce(b->sums, count, RANKS_SUM);
    FOR_EACH_GROUP(first, b) {
        const int64_t *sums = b->sums + (size_t)first * MOMENTS;
        cut *c = cut_of(b, first);
        const u32 before = c->axis;
        double widest = -1;
        for (u32 axis = 0; axis < (u32)box.dimensions; axis++) {
            const double sum = (double)sums[1 + axis];
            const double spread = ((double)sums[4 + axis] - sum * sum / fmax((double)sums[0], 1)) *
                                  (d->is_cut && axis == before ? turning_ratio : 1);
            c->axis = spread > widest ? axis : c->axis;
            widest = fmax(widest, spread);
        }
        group *g = &b->groups[first];
        g->key = 0;
        g->short_by = sums[0] * (middle_of(b, first) - first) / (g->end - first);
    }
}

// The particles in a row of a lattice have the same place. They go to the side that needs them
// more.
static void choose_digits(bisection *b, int shift) {
    const size_t count = clear_sums(b, DIGITS);
    FOR_EACH_SAMPLE(s, b) {
        const u64 key = key_of(s->at[cut_of(b, s->group)->axis]);
        if (key >> shift >> DIGIT_BITS == (u64)b->groups[s->group].key >> shift >> DIGIT_BITS) {
            b->sums[(size_t)s->group * DIGITS + (key >> shift) % DIGITS]++;
        }
    }
    b->world->division->ranks->reduce(b->sums, count, RANKS_SUM);
    FOR_EACH_GROUP(first, b) {
        group *g = &b->groups[first];
        const int64_t *tally = b->sums + (size_t)first * DIGITS;
        u32 digit = 0;
        for (; digit < DIGITS - 1 && tally[digit] <= g->short_by; digit++) {
            g->short_by -= tally[digit];
        }
        g->key |= digit << shift;
        g->key += shift == 0 && 2 * g->short_by > tally[digit];
    }
}

static void halve_groups(bisection *b) {
    choose_axes(b);
    for (int shift = 32 - DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
        choose_digits(b, shift);
    }
    FOR_EACH_GROUP(first, b) {
        cut_of(b, first)->place = place_of(b->groups[first].key);
    }
    FOR_EACH_SAMPLE(s, b) {
        const cut *c = cut_of(b, s->group);
        s->group = s->at[c->axis] < c->place ? s->group : middle_of(b, s->group);
    }
    for (unsigned first = 0, end = 0; first < b->world->division->ranks->count; first = end) {
        end = b->groups[first].end;
        const unsigned middle = middle_of(b, first);
        b->groups[first].end = middle;
        b->groups[middle].end = end;
    }
}

// Each stands for as many particles, on every rank. They are left in the outbox.
static size_t take_samples(world *w) {
    division *d = w->division;
    u64 total = 0, own = 0;
    FOR_EACH_POPULATION (pop, w) {
        total += population_total(pop);
        own += population_counts(pop)->count;
    }
    const u64 stride = total / d->ranks->count / SAMPLES + 1;
    size_t taken = 0;
    routing_resize(w, &d->outbox, (own / stride + POPULATION_KINDS) * sizeof(sample));
    FOR_EACH_POPULATION (pop, w) {
        routing *r = &share_of(pop)->routing;
        r->count = population_counts(pop)->count;
        r->stride = (u32)stride;
        r->bounds = region_of(d, d->ranks->rank);
        const size_t some = compute_ok(w->compute) ? (r->count + stride / 2) / stride : 0;
        routing_fit(pop, &r->parcel, some * sizeof(sample));
        routing_run(pop, SAMPLE_PLACES, some);
        compute_read(w->compute, r->parcel, 0, (sample *)d->outbox.data + taken,
                     some * sizeof(sample));
        taken += some;
    }
    return taken;
}

void cut_space(world *w) {
    division *d = w->division;
    const size_t ranks = d->ranks->count;
    bisection b = {w, .sample_count = take_samples(w), .groups = calloc(ranks, sizeof(group)),
                   .sums = calloc(ranks * DIGITS, sizeof(int64_t))};
    b.samples = (sample *)d->outbox.data;
    if (compute_check_memory(w->compute, b.groups && b.sums, "cutting space") && b.groups &&
        b.sums) {
        b.groups[0].end = (unsigned)ranks;
        for (size_t widest = ranks; widest > 1; widest = (widest + 1) / 2) {
            halve_groups(&b);
        }
        d->is_cut = true;
    }
    free(b.groups);
    free(b.sums);
}
