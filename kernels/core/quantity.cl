// Reading a record by numbers that are not known when the kernel is compiled.
#include "kernels/core/quantity.h"
#include "kernels/primitives/grid/cells.cl"
#include "kernels/primitives/grid/records.cl"

// Indexing the record would keep it out of registers.
INLINE uint word_of(const record *r, uint index) {
    uint word = 0;
#pragma unroll
    for (uint candidate = 0; candidate < RECORD_WORDS; candidate++) {
        word = index == candidate ? r->words[candidate] : word;
    }
    return word;
}

INLINE uint quantity_bits(const record *r, quantity q, const grid_shape *shape) {
    const uint word = word_of(r, q.word) & q.mask;
    switch (q.kind) {
    case QUANTITY_BITS:
        return word;
    case QUANTITY_FROM_INT:
        return as_uint((float)as_int(word));
    case QUANTITY_FROM_UINT:
        return as_uint((float)word);
    case QUANTITY_LENGTH:
        return as_uint(
            length(as_float3((uint3)(word, word_of(r, q.word + 1), word_of(r, q.word + 2)))));
    case QUANTITY_GRID_SLOT:
        return slot_at(shape, position_in(r));
    default:
        return 0;
    }
}
