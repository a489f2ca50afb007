// Bodies of water that lie on several ranks. Each rank lists its wet cells near the sides of its
// region, and all then join the bodies whose cells touch, by a union-find on the host.
#include "observers/probes/probes.h"
#include "ordering.h"

#include <stdlib.h>

// One for each rank's listed cell. Its key comes first, for bsearch.
typedef struct place {
    u64 key;
    size_t index; // of its cell in the list of all
} place;

typedef struct joining {
    const wet_lattice *lattice;
    const rim_cell *cells;
    size_t count;
    place *sorted;
    size_t *parents;
    u64 *weights;
} joining;

static size_t root_of(const joining *j, size_t i) {
    while (j->parents[i] != i) {
        i = j->parents[i] = j->parents[j->parents[i]];
    }
    return i;
}

static void join(const joining *j, size_t a, size_t b) {
    a = root_of(j, a), b = root_of(j, b);
    if (a != b) {
        j->parents[a] = b;
        j->weights[b] += j->weights[a];
    }
}

// Sorts the cells by their bodies or by their keys, and joins those that agree. A body's weight
// counts once.
static void join_equals(const joining *j, bool by_body) {
    for (size_t i = 0; i < j->count; i++) {
        const rim_cell *cell = &j->cells[i];
        j->sorted[i] = (place){by_body ? (u64)cell->rank << 32 | cell->root : cell->key, i};
    }
    qsort(j->sorted, j->count, sizeof *j->sorted, compare_u64s_at);
    for (size_t k = 1; k < j->count; k++) {
        if (j->sorted[k].key == j->sorted[k - 1].key) {
            j->weights[j->sorted[k].index] *= !by_body;
            join(j, j->sorted[k].index, j->sorted[k - 1].index);
        }
    }
}

// Each cell looks at half of its neighbours, as in run_up.cl.
static void join_neighbours(const joining *j) {
    const int32_t *n = j->lattice->cells.s;
    for (size_t i = 0; i < j->count; i++) {
        for (u32 k = 0; k < HALF_THE_NEIGHBOURS; k++) {
            const u64 key = key_beside((u32)n[0], (u32)n[1], (u32)n[2], j->cells[i].key, k);
            const place *other =
                bsearch(&key, j->sorted, j->count, sizeof *j->sorted, compare_u64s_at);
            join(j, i, other ? other->index : i);
        }
    }
}

// Gives this rank's cells, which come in the same order among all, their whole bodies' weights.
static bool weigh(const wet_lattice *lattice, const text *all, unsigned rank, rim_cell *own) {
    const size_t count = all->length / sizeof(rim_cell);
    const joining j = {lattice,
                       (const rim_cell *)all->data,
                       count,
                       calloc(count + 1, sizeof(place)),
                       calloc(count + 1, sizeof(size_t)),
                       calloc(count + 1, sizeof(u64))};
    const bool has_room = j.sorted && j.parents && j.weights;
    if (has_room) {
        for (size_t i = 0; i < count; i++) {
            j.parents[i] = i;
            j.weights[i] = j.cells[i].weight;
        }
        join_equals(&j, true);
        join_equals(&j, false);
        join_neighbours(&j);
        for (size_t i = 0; i < count; i++) {
            if (j.cells[i].rank == rank) {
                (own++)->weight = (u32)fmin((double)j.weights[root_of(&j, i)], UINT32_MAX);
            }
        }
    }
    free(j.sorted);
    free(j.parents);
    free(j.weights);
    return has_room;
}

void bodies_agree(const world *w, const wet_lattice *lattice, cl_mem rim_cells, size_t count) {
    rim_cell *own = calloc(count + 1, sizeof *own);
    text all = {0};
    compute_check_memory(w->compute, own, "joining bodies of water");
    compute_read(w->compute, rim_cells, 0, own, count * sizeof *own);
    if (own && world_ranks(w)) {
        for (size_t i = 0; i < count; i++) {
            own[i].rank = w->ranks->rank;
        }
        const bool has_room = ranks_collect(w->ranks, own, count * sizeof *own, &all) &&
                              ranks_broadcast(w->ranks, &all) &&
                              weigh(lattice, &all, w->ranks->rank, own);
        compute_check_memory(w->compute, has_room, "joining bodies of water");
        compute_write(w->compute, rim_cells, 0, own, count * sizeof *own);
    }
    free(own);
    text_free(&all);
}
