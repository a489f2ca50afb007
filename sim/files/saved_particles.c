#include "files/saved_particles.h"

#include "particles/records.h"

#include <stdio.h>
#include <stdlib.h>

// These three are part of the format.
enum { RECORDS_IN_A_BLOCK = 1 << 17, NAME_BYTES = 32, MAX_STORED_WORDS = 32 };

// What each word of a record is.
typedef struct word_names {
    char of[MAX_STORED_WORDS][NAME_BYTES];
    size_t count;
} word_names;

static word_names names_in(const layout *l) {
    static const char *const motion[FIRST_SCALAR_WORD] = {"x", "y", "z", "vx", "vy", "vz"};
    word_names names = {.count = l->words};
    for (unsigned word = 0; word < l->words; word++) {
        const char *name = word < FIRST_SCALAR_WORD ? motion[word]
                           : word < l->id_word      ? l->scalars[word - FIRST_SCALAR_WORD].name
                           : word == l->id_word     ? "id"
                                                    : "id_high";
        snprintf(names.of[word], NAME_BYTES, "%s", name);
    }
    return names;
}

static void archive_names(const char *name, word_names *names, archive *a) {
    char block[64];
    snprintf(block, sizeof block, "%s fields", name);
    archive_struct(a, block, names->of,
                   archive_restores(a) ? sizeof names->of : names->count * NAME_BYTES);
    while (names->count < MAX_STORED_WORDS && names->of[names->count][0]) {
        names->count++;
    }
    archive_require(a, names->count > FIRST_SCALAR_WORD, block);
}

static void match_by_name(const word_names *stored, const uint32_t *from, const word_names *wanted,
                          uint32_t *to, size_t count) {
    for (size_t word = 0; word < wanted->count; word++) {
        size_t source = 0;
        while (source < stored->count &&
               strncmp(stored->of[source], wanted->of[word], NAME_BYTES) != 0) {
            source++;
        }
        for (size_t i = 0; i < count; i++) {
            to[i * wanted->count + word] =
                source < stored->count ? from[i * stored->count + source] : 0;
        }
    }
}

// No room is made for a count that the file does not bear out.
static void make_room(population *pop, const char *name, size_t count, archive *a) {
    const size_t last_block = count ? (count - 1) / RECORDS_IN_A_BLOCK : 0;
    if (archive_require(a, count == 0 || archive_has(a, name, last_block), name)) {
        population_reserve(pop, count);
    }
}

void archive_particles(population *pop, const char *name, archive *a) {
    const size_t count = population_census(pop)->count;
    const word_names own = names_in(&pop->layout);
    word_names stored = archive_restores(a) ? (word_names){0} : own;
    archive_names(name, &stored, a);
    if (archive_restores(a)) {
        make_room(pop, name, count, a);
    }
    uint32_t *block = malloc(RECORDS_IN_A_BLOCK * (stored.count + own.count) * sizeof *block);
    if (!block) {
        a->status = FAIL_NO_MEMORY(a->error);
        return;
    }
    uint32_t *records = block + RECORDS_IN_A_BLOCK * stored.count;
    for (size_t first = 0; first < count && a->status == SHOAL_OK; first += RECORDS_IN_A_BLOCK) {
        const size_t part = count - first < RECORDS_IN_A_BLOCK ? count - first : RECORDS_IN_A_BLOCK;
        if (!archive_restores(a)) {
            records_export(pop, first, part, block);
        }
        archive_array(a, name, first / RECORDS_IN_A_BLOCK, block,
                      part * stored.count * sizeof *block);
        if (archive_restores(a) && a->status == SHOAL_OK) {
            match_by_name(&stored, block, &own, records, part);
            records_import(pop, first, part, records);
        }
    }
    free(block);
}
