// On a GPU most candidates are no neighbours, and a warp pays for the longest row of any of its
// work-items. The prefilter therefore goes through a search's ranges first, with three instructions
// for each candidate, and marks the likely neighbours. The pair body then runs over the marks of
// all rows as one list.
//
// It reads quantised positions: three bytes that wrap around, in one more plane after the records.
#include "kernels/primitives/grid/ranges.cl"

// A sum of x + 256 y + 65536 z, so that a difference of two holds an offset as three signed bytes.
INLINE uint quantised(const grid_shape *shape, float3 position) {
    const uint3 units = as_uint3(fma(position, (float3)shape->quanta_per_metre, (float3)0x1.8p23f));
    return units.x + (units.y << 8) + (units.z << 16);
}

#if PREFILTER
#define PREFILTER_DEPTH 32 // stretches with marks that one round can hold
#define QUADS 2            // loads of four positions that are in flight at once

// Rounding moves an offset by less than a unit along each axis, and a borrow by one more along y
// and z. Far from the origin, where floats are too coarse for that, everything passes.
INLINE int quantised_limit(const grid_shape *shape, float3 center, float radius) {
    const float3 extent = (fabs(center) + shape->period.xyz) * shape->quanta_per_metre;
    const float reach = radius * shape->quanta_per_metre + 3.3f;
    const bool is_exact = extent.x + extent.y + extent.z < 0x1p20f;
    return is_exact && reach < 512 ? (int)(reach * reach) + 2 : 1 << 20;
}

// Shifts one more bit into the marks: whether the offset is shorter than the root of `limit`.
INLINE uint mark(uint marks, uint offset, int limit) {
#if NVIDIA_SM >= 61
    asm("{ .reg .s32 excess; dp4a.s32.s32 excess, %1, %1, %2; shf.l.wrap.b32 %0, excess, %0, 1; }"
        : "+r"(marks)
        : "r"(offset), "r"(-limit));
    return marks;
#else
    const int4 bytes = convert_int4(as_char4(offset)), squares = bytes * bytes;
    return marks << 1 | (squares.x + squares.y + squares.z + squares.w < limit);
#endif
}

INLINE uint mark_four(uint marks, uint4 offsets, int limit) {
    marks = mark(mark(marks, offsets.x, limit), offsets.y, limit);
    return mark(mark(marks, offsets.z, limit), offsets.w, limit);
}

// Bit k stands for particle end - 1 - k. `first` is a multiple of 4, and at most 32 before `end`.
INLINE uint marks_among(const grid *g, uint first, uint end, uint own, int limit) {
    global const uint4 *positions =
        (global const uint4 *)(g->sorted + RECORD_WORDS * g->capacity) + first / 4;
    uint marks = 0;
    int left = end - first;
#ifndef ON_RUSTICL // which crashes on a hint before `do`
#pragma unroll 1
#endif
    do {
#pragma unroll
        for (int k = 0; k < QUADS; k++) {
            marks = mark_four(marks, *positions++ - own, limit);
        }
        left -= 4 * QUADS;
    } while (left > 0);
    return marks >> -left;
}

typedef uint2 marked; // bit k of y stands for particle x - k

typedef struct prefilter {
    marked top;
    uint depth;   // of the stack, which holds the others
    int left;     // marks
    uint covered; // stretches of 32 candidates, by the rounds so far
} prefilter;

#define ALL_COVERED UINT_MAX

// Marks as much of a search as the stack has room for. Returns false if nothing was left.
INLINE bool mark_candidates(prefilter *s, marked *stack, const grid *g, float3 center,
                            float radius) {
    if (s->covered == ALL_COVERED) {
        return false;
    }
    const int limit = quantised_limit(&g->shape, center, radius);
    uint skip = s->covered;
    s->top = (marked)(7, 255); // harmless to take, once the real marks have run out
    s->depth = 0;
    s->left = 0;
    FOR_EACH_RANGE (r, g, center, radius) {
        const uint own = quantised(&g->shape, r.center), start = r.begin & ~3u;
        const uint skipped = min(skip, (r.end - start + 31) / 32);
        skip -= skipped;
#pragma unroll 1
        for (uint first = start + 32 * skipped; first < r.end && s->depth < PREFILTER_DEPTH;
             first += 32) {
            const uint end = min(first + 32, r.end);
            const uint marks =
                marks_among(g, first, end, own, limit) & UINT_MAX >> (32 - min(end - r.begin, 32u));
            s->covered++;
            if (marks && end != r.begin) {
                stack[s->depth++] = s->top;
                s->top = (marked)(end - 1, marks);
                s->left += popcount(marks);
            }
        }
    }
    s->covered = s->depth == PREFILTER_DEPTH ? s->covered : ALL_COVERED;
    return true;
}

INLINE uint take_marked(prefilter *s, const marked *stack) {
#if NVIDIA_SM
    uint bit;
    asm("bfind.u32 %0, %1;" : "=r"(bit) : "r"(s->top.y));
#else
    const uint bit = 31 - clz(s->top.y);
#endif
    const uint j = s->top.x - bit;
    s->top.y ^= 1u << bit;
    if (s->top.y == 0) {
        s->top = stack[--s->depth];
    }
    return j;
}
#endif
