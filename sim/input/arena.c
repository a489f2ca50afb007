#include "input/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct arena_block {
    struct arena_block *older;
    _Alignas(16) char content[]; // as a float4 needs; MSVC's C has no max_align_t
} arena_block;

void *arena_array(arena *memory, size_t count, size_t size) {
    arena_block *block =
        count > SIZE_MAX / 2 / size ? NULL : calloc(1, sizeof *block + count * size);
    if (!block) {
        return NULL;
    }
    block->older = memory->newest;
    memory->newest = block;
    return block->content;
}

const char *arena_string(arena *memory, span content) {
    char *copy = arena_array(memory, content.length + 1, 1);
    return copy ? memcpy(copy, content.start, content.length) : NULL;
}

void arena_free(arena *memory) {
    while (memory->newest) {
        arena_block *older = memory->newest->older;
        free(memory->newest);
        memory->newest = older;
    }
}
