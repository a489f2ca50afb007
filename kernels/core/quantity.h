// One word that is read from a particle's record, for an export, a probe or a picture.
#ifndef KERNELS_CORE_QUANTITY_H
#define KERNELS_CORE_QUANTITY_H

#include "kernels/primitives/shared.h"

typedef enum quantity_kind {
    QUANTITY_ZERO,
    QUANTITY_BITS,      // the word as it is
    QUANTITY_FROM_INT,  // made a float
    QUANTITY_FROM_UINT, // made a float
    QUANTITY_LENGTH,    // of the vector that begins there
    QUANTITY_GRID_SLOT,
} quantity_kind;

typedef struct quantity {
    u32 kind;
    u32 word, mask;
} quantity;
SHARED_SIZE(quantity, 12);

enum { PACK_MAX_WORDS = 32 };

// A row of another buffer.
typedef struct pack_plan {
    u32 words;
    quantity columns[PACK_MAX_WORDS];
} pack_plan;
SHARED_SIZE(pack_plan, 388);

// A field that the caller gives new values for.
typedef struct field_edit {
    u32 word, components, mask;
    u32 is_float;
    float lowest; // of a float
    u32 highest;  // of any other word
} field_edit;
SHARED_SIZE(field_edit, 24);

#endif
