// The sort of nearly sorted keys, which kernels/primitives/repair/homes.cl explains.
#include "sort.h"
#include "sums.h"

enum { FENCE_SAMPLES = 64 };

bool can_repair(const clprim *p, const sort_job *job) {
    const size_t most_bytes = job->count * (job->value_size + sizeof(cl_ulong));
    return job->count >= p->tuning.repair_from && job->batch == 1 &&
           job->key_bits > p->tuning.digit_bits && sample_sort_limit(&p->tuning, job->type) > 0 &&
           most_bytes <= p->c.traits.max_buffer_bytes;
}

void sort_repair(clprim *p, sort_job *job) {
    const program send = program_for(p, MODULE_BINS, job->type, job->value_size);
    const program settle = program_for(p, MODULE_SAMPLE, job->type, job->value_size);
    if (send.shape.group < FENCE_SAMPLES || settle.shape.group < LEAST_SAMPLE_GROUP ||
        tile_size(settle.shape) != 2 * tile_size(send.shape)) {
        sort_radix(p, job, NULL); // a kernel's own limit has shrunk one of the two halves
        return;
    }
    const size_t homes = divide_up(job->count, tile_size(send.shape));
    const size_t inbox_pairs = divide_up(homes, 2) * tile_size(send.shape);
    const span even_inboxes = reserve_pairs(p, job, SCRATCH_KEYS, inbox_pairs);
    const span odd_inboxes = reserve_pairs(p, job, SCRATCH_VALUES, inbox_pairs);
    reserve_spares(p, job);

    // The flag, a fence of two words for each home, and two rows of tallies.
    cl_mem gave_up = scratch(p, SCRATCH_BINS, 4 * (homes + 1) * sizeof(cl_uint));
    const span fences = {gave_up, 1};
    const arrays tallies = {{gave_up, 2 * (homes + 1)}, homes + 1, 2};

#define ARG_HOMES                                                                                  \
    ARG_JOB(job), ARG_SPAN(fences), ARG_SPAN(tallies.at), ARG(gave_up), ARG_SPAN(even_inboxes),    \
        ARG_SPAN(odd_inboxes)
    LAUNCH(&p->c, send.kernels, "repair_find_fences", in_groups(homes, FENCE_SAMPLES), ARG_HOMES);
    LAUNCH(&p->c, send.kernels, "repair_send", in_groups(homes, send.shape.group), ARG_HOMES);
    enqueue_scan_u32(p, tallies);
    LAUNCH(&p->c, settle.kernels, "repair_settle", in_groups(homes, settle.shape.group), ARG_HOMES);
    sort_radix(p, job, gave_up);
#undef ARG_HOMES
}
