// The radix sort runs in one of three ways, by the size of the arrays and the device.
#include "sort.h"
#include "sums.h"

enum {
    MAX_CHUNKS = 512,      // keeps the table of digit counts well within 1 MiB
    SWEEP_LIMIT = 1 << 30, // its notes have 30 bits for a count
    SWEEP_COUNTERS = 32,   // room for those of sweep_state, in nvidia/onesweep.cl
};

typedef struct radix_plan {
    program radix;
    unsigned passes;
    cl_mem needed;
} radix_plan;

// Kernels take these as RADIX_PARAMETERS.
#define ARG_RADIX(job, plan) ARG_JOB(job), ARG_U32((plan)->passes), ARG((plan)->needed)

static void sort_each_alone(clprim *p, const sort_job *job, const radix_plan *plan) {
    LAUNCH(&p->c, plan->radix.kernels, "radix_sort_alone",
           in_groups(job->batch, plan->radix.shape.group), ARG_RADIX(job, plan));
}

static void sort_in_chunks(clprim *p, const sort_job *job, const radix_plan *plan, size_t chunks) {
    const size_t tile = tile_size(plan->radix.shape);
    const size_t chunk_size = divide_up(divide_up(job->count, tile), chunks) * tile;
    chunks = divide_up(job->count, chunk_size);
    const size_t entries = chunks << p->tuning.digit_bits;
    cl_mem table = scratch(p, SCRATCH_DIGITS, entries * job->batch * sizeof(cl_uint));
    const compute_range range = in_groups(chunks * job->batch, plan->radix.shape.group);
    for (cl_uint pass = 0; pass < plan->passes; pass++) {
        LAUNCH(&p->c, plan->radix.kernels, "radix_count", range, ARG_RADIX(job, plan), ARG(pass),
               ARG(table), ARG_U32(chunks), ARG_U32(chunk_size));
        enqueue_scan_u32(p, (arrays){{table, 0}, entries, job->batch});
        LAUNCH(&p->c, plan->radix.kernels, "radix_scatter", range, ARG_RADIX(job, plan), ARG(pass),
               ARG(table), ARG_U32(chunks), ARG_U32(chunk_size));
    }
    if (p->tuning.sorts_buckets) {
        LAUNCH(&p->c, plan->radix.kernels, "radix_sort_buckets",
               in_groups(job->batch << p->tuning.digit_bits, plan->radix.shape.group),
               ARG_RADIX(job, plan), ARG(table), ARG_U32(chunks));
    }
}

static void sort_in_one_sweep(clprim *p, const sort_job *job, const radix_plan *plan) {
    const size_t digits = (size_t)1 << p->tuning.digit_bits;
    const size_t tiles = divide_up(job->count, tile_size(plan->radix.shape));
    const size_t state_words = SWEEP_COUNTERS + divide_up(64, p->tuning.digit_bits) * digits;
    cl_mem state = scratch(p, SCRATCH_SWEEP, state_words * sizeof(cl_uint));
    cl_mem notes = scratch(p, SCRATCH_DIGITS, tiles * digits * sizeof(cl_uint));
    LAUNCH(&p->c, plan->radix.kernels, "radix_onesweep",
           in_groups(smaller(tiles, p->tuning.radix_chunks), plan->radix.shape.group),
           ARG_RADIX(job, plan), ARG(state), ARG(notes));
}

void sort_radix(clprim *p, sort_job *job, cl_mem needed) {
    const tuning *t = &p->tuning;
    const module radix = job->count < t->long_radix_from ? MODULE_SHORT_RADIX : MODULE_RADIX;
    const radix_plan plan = {
        .radix = program_for(p, radix, job->type, job->value_size),
        .passes = t->sorts_buckets ? 1 : (unsigned)divide_up(job->key_bits, t->digit_bits),
        .needed = needed,
    };
    const size_t chunks = smaller(t->radix_chunks, MAX_CHUNKS) / job->batch;
    reserve_spares(p, job);
    if (job->count <= t->radix_alone || chunks <= 1) {
        sort_each_alone(p, job, &plan);
    } else if (plan.radix.looks_back && job->batch == 1 && job->count < SWEEP_LIMIT) {
        sort_in_one_sweep(p, job, &plan);
    } else {
        sort_in_chunks(p, job, &plan, chunks);
    }
}
