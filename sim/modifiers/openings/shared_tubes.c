// The sums at the tubes' mouths, over the particles of all ranks. Each then steers the openings
// alike.
#include "modifiers/openings/shared_tubes.h"

#include "kernels/modifiers/openings/opening.h"

#include <stdlib.h>

enum { SUMS = 3, MAXIMA = 2 };

// A tube lets one particle out in a step, which is that with the highest id.
static void combine(const shoal_ranks *ranks, tube_sums *tubes, size_t count, int64_t *sums) {
    int64_t *maxima = sums + SUMS * count;
    for (size_t j = 0; j < count; j++) {
        const tube_sums *t = &tubes[j];
        memcpy(sums + SUMS * j, (int64_t[SUMS]){t->weight, t->speed, t->head},
               sizeof(int64_t[SUMS]));
        maxima[MAXIMA * j] = t->nearness;
        maxima[MAXIMA * j + 1] =
            t->leaver > 0 ? (int64_t)t->leaver_id * ranks->count + ranks->rank : -1;
    }
    ranks->reduce(sums, SUMS * count, RANKS_SUM);
    ranks->reduce(maxima, MAXIMA * count, RANKS_MAX);
    for (size_t j = 0; j < count; j++) {
        const int64_t *sum = sums + SUMS * j, holder = maxima[MAXIMA * j + 1];
        const u32 leaver = holder < 0                             ? 0
                           : holder % ranks->count == ranks->rank ? tubes[j].leaver
                                                                  : LEFT_ELSEWHERE;
        tubes[j] = (tube_sums){(int)sum[0], (int)sum[1], (int)sum[2], (int)maxima[MAXIMA * j],
                               .leaver = leaver};
    }
}

void tubes_agree(const world *w, cl_mem sums_of_tubes, size_t count) {
    tube_sums *tubes = calloc(count + 1, sizeof *tubes);
    int64_t *sums = calloc((SUMS + MAXIMA) * count + 1, sizeof *sums);
    compute_check_memory(w->compute, tubes && sums, "summing tubes");
    compute_read(w->compute, sums_of_tubes, 0, tubes, count * sizeof *tubes);
    if (tubes && sums && world_ranks(w)) {
        combine(w->ranks, tubes, count, sums);
        compute_write(w->compute, sums_of_tubes, 0, tubes, count * sizeof *tubes);
    }
    free(tubes);
    free(sums);
}
