#include "sort.h"
#include "sums.h"

// Bins hold 4 to 8 keys on average, so that memory follows the count and not key_bits.
enum { KEYS_PER_BIN_BITS = 3, MOST_KEYS_PER_BIN = 64 };

static void count_and_order(clprim *p, sort_job *job, cl_uint bin_bits) {
    const program counting = program_for(p, MODULE_BINS, job->type, job->value_size);
    const size_t tiles = divide_up(job->count, tile_size(counting.shape));
    const span pairs = reserve_pairs(p, job, SCRATCH_VALUES, job->count * job->batch);
    reserve_spares(p, job);
    const size_t bytes = (1 + (job->batch << bin_bits)) * sizeof(cl_uint);
    cl_mem gave_up = scratch(p, SCRATCH_BINS, bytes);
    const arrays bins = {{gave_up, 1}, (size_t)1 << bin_bits, job->batch};

#define ARG_BINS ARG_JOB(job), ARG_U32(tiles), ARG_SPAN(bins.at), ARG(bin_bits), ARG(gave_up)
    const compute_range range = in_groups(tiles * job->batch, counting.shape.group);
    compute_zero(&p->c, gave_up, bytes);
    LAUNCH(&p->c, counting.kernels, "counting_count", range, ARG_BINS);
    enqueue_scan_u32(p, bins);
    LAUNCH(&p->c, counting.kernels, "counting_scatter", range, ARG_BINS, ARG_SPAN(pairs));
    LAUNCH(&p->c, counting.kernels, "counting_order", range, ARG_BINS, ARG_SPAN(pairs));
    sort_radix(p, job, gave_up);
#undef ARG_BINS
}

static void sort_each_alone(clprim *p, sort_job *job) {
    const program sample = program_for(p, MODULE_SAMPLE, job->type, job->value_size);
    if (sample.shape.group < LEAST_SAMPLE_GROUP || job->count > tile_size(sample.shape)) {
        sort_radix(p, job, NULL); // the kernel's own limit has shrunk its tile
        return;
    }
    reserve_spares(p, job);
    LAUNCH(&p->c, sample.kernels, "sample_sort_alone", in_groups(job->batch, sample.shape.group),
           ARG_JOB(job));
}

void sort_counting(clprim *p, sort_job *job) {
    const cl_uint bin_bits =
        (cl_uint)smaller(job->key_bits, bits_for(job->count >> KEYS_PER_BIN_BITS));
    const bool has_few_keys = job->key_bits <= p->tuning.digit_bits;
    if (job->count <= sample_sort_limit(&p->tuning, job->type)) {
        sort_each_alone(p, job);
    } else if (has_few_keys || bin_bits == 0 || job->count >> bin_bits > MOST_KEYS_PER_BIN) {
        sort_radix(p, job, NULL); // each of whose passes is a counting sort that keeps order
    } else {
        count_and_order(p, job, bin_bits);
    }
}
