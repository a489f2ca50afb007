// Stored neighbours, for models that visit them many times in a step:
//
//     FOR_EACH_LISTED (other, list_of(lists, words, i)) { ... other.index ... }
#include "kernels/primitives/grid/neighbours.cl"

typedef struct listed {
    lane_mask near;
    lane_uint index;
    bool pending;
} listed;

#if LANES == 1
// A list has the steps from each neighbour's index to the next one's, three to a word. Most are
// short, since they stay in their row, so a word has room for one long step:
//
//     15 bits   the rest of the long step, in units of 32
//     3 x 5     the steps' lowest bits; a step of 0 is no neighbour
//     2         which step is the long one
//
// Where no step reaches, the last two bits are FAR, and the others are one whole index. A word of 0
// ends a list that is not full. The words of 32 particles are interleaved, so that they read
// together.
enum { STEPS = 3, FAR = 3, SHORT_BITS = 5, LONG_SHIFT = 17, INTERLEAVED = 32 };
#define SHORT_SHIFT(k) (2 + SHORT_BITS * (k))
#define SHORT_MASK ((1 << SHORT_BITS) - 1)

typedef struct list {
    global uint *words;
    uint room;        // words from there on
    uint own, last;   // indices
    uint word, steps; // the one that is being filled, and how many it has
    uint after;       // the one after it, where the list is being read
} list;

// Each list has so many words, two at least.
INLINE list list_of(global const uint *lists, uint words, uint i) {
    const size_t first = (size_t)(i / INTERLEAVED) * INTERLEAVED * words + i % INTERLEAVED;
    return (list){(global uint *)lists + first, words, i, i};
}

INLINE void end_word(list *l) {
    if (l->room > 0) {
        *l->words = l->word;
        l->words += INTERLEAVED;
        l->room--;
    }
    l->word = l->steps = 0;
}

// Adds the neighbours other than the particle itself, as long as there is room.
INLINE void list_append(list *l, const neighbour *n) {
    if (n->near && n->index != l->own) {
        const int step = n->index - l->last, rest = step >> SHORT_BITS;
        const bool is_far = (uint)(step + LONGEST_LIST_STEP) >= 2 * LONGEST_LIST_STEP;
        if (l->steps == STEPS || (is_far ? l->steps : rest && l->word >> LONG_SHIFT)) {
            end_word(l);
        }
        l->word |= is_far ? n->index << 2 | FAR
                          : (step & SHORT_MASK) << SHORT_SHIFT(l->steps) |
                                (rest ? (uint)rest << LONG_SHIFT | l->steps : 0);
        l->steps = is_far ? STEPS : l->steps + 1;
        l->last = n->index;
    }
}

INLINE void list_close(list *l) {
    end_word(l);
    end_word(l);
}

// The next two words are on their way while this one is used.
INLINE uint take_word(list *l) {
    const uint word = l->word;
    l->words += INTERLEAVED;
    l->word = l->after;
    l->after = --l->room > 1 ? l->words[INTERLEAVED] : 0;
    l->last = word % 4 == FAR ? word / 4 - 1 : l->last;
    return word % 4 == FAR ? 1 << SHORT_SHIFT(0) : word;
}

INLINE listed listed_in(list *l, uint word, int k) {
    const int step = (word >> SHORT_SHIFT(k) & SHORT_MASK) +
                     (word % 4 == k ? ((int)word >> LONG_SHIFT) * (1 << SHORT_BITS) : 0);
    l->last += step;
    return (listed){step != 0, l->last, true};
}

#define FOR_EACH_LISTED(other, made)                                                               \
    for (list l_ = made; l_.own != UINT_MAX; l_.own = UINT_MAX)                                    \
    _Pragma("unroll 1") for (l_.word = *l_.words, l_.after = l_.words[INTERLEAVED]; l_.word;)      \
        _Pragma("unroll") for (uint word_ = take_word(&l_), k_ = 0; k_ < STEPS; k_++)              \
            LET (listed, other, listed_in(&l_, word_, k_))
#else
// The indices, and in the last word their number.
typedef struct list {
    global uint *entries;
    uint room, own, count;
} list;

// Each list has so many words, a multiple of LANES.
INLINE list list_of(global const uint *lists, uint words, uint i) {
    return (list){(global uint *)lists + (size_t)i * words, words - 1, i};
}

INLINE void list_append(list *l, const neighbour *n) {
    const lane_mask wanted = n->near & (n->index != l->own);
#pragma unroll
    for (int k = 0; k < LANES; k++) {
        l->entries[l->count] = LANE_AT(uint, n->index, k);
        l->count = min(l->count - LANE_AT(int, wanted, k), l->room);
    }
}

INLINE void list_close(list *l) {
    l->entries[l->room] = l->count;
}

INLINE listed listed_in(const list *l, uint k) {
    const lane_mask near = k + LANE_INDICES < l->count;
    return (listed){near, near ? load_lanes(l->entries + k) : 0, true};
}

#define FOR_EACH_LISTED(other, made)                                                               \
    for (list l_ = made; l_.room > 0; l_.room = 0)                                                 \
        for (uint k_ = (l_.count = l_.entries[l_.room], 0); k_ < l_.count; k_ += LANES)            \
            LET (listed, other, listed_in(&l_, k_))
#endif

// From a centre to the nearest image of a listed neighbour's position.
INLINE lane3 offset_to(const grid *g, lane3 position, float3 center) {
    lane3 offset = lane3_minus(position, center);
    offset.x = PERIODIC_X ? NEAREST_IMAGE(offset.x, g->shape.period.x) : offset.x;
    offset.y = PERIODIC_Y ? NEAREST_IMAGE(offset.y, g->shape.period.y) : offset.y;
    offset.z = PERIODIC_Z ? NEAREST_IMAGE(offset.z, g->shape.period.z) : offset.z;
    return offset;
}

#if LANES == 1
// With all its fields, which lanes could only gather.
INLINE neighbour listed_neighbour(const grid *g, listed entry, float3 center) {
    neighbour n = neighbour_at(g, 0, entry.index, 0);
    n.offset = offset_to(g, n.offset, center);
    n.distance_squared = lane3_dot(n.offset, n.offset);
    n.near = entry.near;
    return n;
}
#endif
