// Which of a particle's words go into another buffer, and in what order.
#ifndef KERNELS_PARTICLES_PACK_H
#define KERNELS_PARTICLES_PACK_H

#ifndef __OPENCL_VERSION__
#include "kernels/common/shared.h"
#endif

enum { PACK_MAX_WORDS = 32, PACK_ZERO = 254, PACK_CELL = 255 };

typedef struct pack_plan {
    u32 words;
    u32 id_word, first_id;      // rows are in the order of the ids, unless id_word is PACK_ZERO
    u32 source[PACK_MAX_WORDS]; // a word of the record, PACK_ZERO or PACK_CELL
    u32 mask[PACK_MAX_WORDS];
} pack_plan;

#endif
