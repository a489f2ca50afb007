#include "core/saved_particles.h"

#include "core/inspect.h"
#include "core/world.h"
#include "input/limits.h"

#include <stdio.h>
#include <stdlib.h>

// The first two are some of the format.
enum { RECORDS_IN_A_BLOCK = 1 << 17, NAME_BYTES = 32, MAX_STORED_WORDS = 64 };

// What each word of a record is.
typedef struct word_names {
    char of[MAX_STORED_WORDS][NAME_BYTES];
    size_t count;
} word_names;

static word_names names_in(const layout *l, const shoal_scene *scene) {
    word_names names = {.count = l->words};
    for (size_t i = 0; i < scene->field_count; i++) {
        const scene_field *f = &scene->fields[i];
        for (unsigned k = 0; k < f->info.components && l->word_of[i] != NO_WORD; k++) {
            snprintf(names.of[l->word_of[i] + (int)k], NAME_BYTES, "%s",
                     field_column(&f->is, (int)k).text);
        }
    }
    if (l->long_ids) {
        snprintf(names.of[l->id_word + 1], NAME_BYTES, "id_high");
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
    archive_require(a, names->count > 0, block);
}

static void match_by_name(const word_names *stored, const uint32_t *from, const word_names *wanted,
                          const uint32_t *blank, uint32_t *to, size_t count) {
    for (size_t word = 0; word < wanted->count; word++) {
        size_t source = 0;
        while (source < stored->count &&
               strncmp(stored->of[source], wanted->of[word], NAME_BYTES) != 0) {
            source++;
        }
        for (size_t i = 0; i < count; i++) {
            to[i * wanted->count + word] =
                source < stored->count ? from[i * stored->count + source] : blank[word];
        }
    }
}

// No room is made for a count that the file does not bear out.
static void make_room(population *pop, const char *name, uint64_t total, archive *a) {
    const size_t last_block = total ? (total - 1) / RECORDS_IN_A_BLOCK : 0;
    if (archive_require(a, total == 0 || archive_has(a, name, last_block), name)) {
        population_reserve(pop, population_counts(pop)->count);
    }
}

// The grid's shape follows the planned count, and the last bits follow the grid. What is stored is
// the run's, and division_archive has a rank's.
static void archive_edits(population *pop, archive *a) {
    char block[64];
    snprintf(block, sizeof block, "%s edits", pop->type->name);
    struct {
        u64 planned_count;
        u32 edited, drained, recount, unused;
    } kept = {pop->world->ranks ? (u64)fmin((double)population_total(pop), MAX_PARTICLES)
                                : pop->planned_count,
              pop->edited, pop->drained, pop->recount, 0};
    if (archive_holds(a, block, pop->edited || pop->drained)) {
        archive_struct(a, block, &kept, sizeof kept);
        archive_require(a, kept.planned_count <= 2 * MAX_PARTICLES, block);
        if (archive_restores(a) && !division_is_cut(pop->world)) {
            pop->planned_count = world_share_of(pop->world, kept.planned_count);
        }
        pop->edited = kept.edited, pop->drained = kept.drained, pop->recount = kept.recount;
    }
}

// Each rank's records follow those of the one before. The first rank gets all of the block's.
static void collect_block(const shoal_ranks *ranks, const population *pop, uint32_t *block,
                          size_t own_bytes) {
    text all = {0};
    if (ranks && !ranks_collect(ranks, block, own_bytes, &all)) {
        compute_check(pop->world->compute, CL_OUT_OF_HOST_MEMORY, "collecting particles");
    } else if (all.data) {
        memcpy(block, all.data, all.length);
    }
    text_free(&all);
}

void archive_particles(population *pop, archive *a) {
    const char *name = pop->type->name;
    uint32_t blank[MAX_RECORD_WORDS];
    layout_blank(&pop->layout, pop->world->scene, blank);
    archive_edits(pop, a);
    const size_t count = population_counts(pop)->count;
    const uint64_t total = a->stays_on_rank ? count : population_total(pop);
    const uint64_t own_first = a->stays_on_rank ? 0 : population_first_record(pop);
    const word_names own = names_in(&pop->layout, pop->world->scene);
    word_names stored = archive_restores(a) ? (word_names){0} : own;
    archive_names(name, &stored, a);
    if (archive_restores(a)) {
        make_room(pop, name, total, a);
    }
    uint32_t *block = malloc(RECORDS_IN_A_BLOCK * (stored.count + own.count) * sizeof *block);
    if (!block) {
        a->status = FAIL_NO_MEMORY(a->error);
        return;
    }
    uint32_t *records = block + RECORDS_IN_A_BLOCK * stored.count;
    for (uint64_t first = 0; first < total && a->status == SHOAL_OK; first += RECORDS_IN_A_BLOCK) {
        const uint64_t end =
            total - first < RECORDS_IN_A_BLOCK ? total : first + RECORDS_IN_A_BLOCK;
        const uint64_t from = first > own_first ? first : own_first;
        const uint64_t to = end < own_first + count ? end : own_first + count;
        const size_t some = from < to ? to - from : 0, size = stored.count * sizeof *block;
        if (!archive_restores(a)) {
            population_export(pop, from - own_first, some, block);
            collect_block(a->stays_on_rank ? NULL : world_ranks(pop->world), pop, block,
                          some * size);
        }
        if (some > 0 || !archive_restores(a)) {
            archive_array(a, name, first / RECORDS_IN_A_BLOCK, block, (end - first) * size);
        }
        if (archive_restores(a) && a->status == SHOAL_OK && some > 0) {
            match_by_name(&stored, block + (from - first) * stored.count, &own, blank, records,
                          some);
            population_import(pop, from - own_first, some, records);
        }
    }
    free(block);
}
