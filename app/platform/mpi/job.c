// The job of shoal-mpi: the only file that knows MPI.
//
// Every call is begun and then polled. So a rank that waits gives its core away, and the first rank
// hears of one that has failed and left the others waiting.
#define _GNU_SOURCE // NOLINT: for sched_getaffinity
#include "platform/job.h"

#include "input/words.h"
#include "platform/clock.h"
#include "report/prose.h"
#include "status.h"

#include <math.h>
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <unistd.h>

enum { LONGEST_MESSAGE = 1 << 30 }; // MPI counts in ints

static const double eager_seconds = 0.02; // of a wait, after which it sleeps between looks
static const double longest_nap = 0.005;  // seconds
static const double patient_seconds = 2;  // that a rank which has failed waits for the others

typedef struct verdict {
    int status;
    unsigned round; // how many agreements came before it
    shoal_error error;
} verdict;

static shoal_ranks ranks;
static MPI_Comm verdicts; // apart, since a rank that fails comes here out of turn
static unsigned rounds;   // of agreement, that this rank has finished

static void end_all(const verdict *failure) {
    say("error: %s", failure->error.message);
    MPI_Abort(MPI_COMM_WORLD, failure->status);
}

// One from an earlier round is from a rank that was only ahead of the others.
static void listen_for_failure(void) {
    int has_come = 0;
    while (MPI_Iprobe(MPI_ANY_SOURCE, 0, verdicts, &has_come, MPI_STATUS_IGNORE) == MPI_SUCCESS &&
           has_come) {
        verdict failure;
        MPI_Recv(&failure, sizeof failure, MPI_BYTE, MPI_ANY_SOURCE, 0, verdicts,
                 MPI_STATUS_IGNORE);
        if (failure.round >= rounds) {
            end_all(&failure);
        }
    }
}

// Returns whether they were done in time.
static bool wait_at_most(MPI_Request *requests, int count, double seconds) {
    const double start = clock_seconds();
    for (int done = 0, first = 0; first < count; first += done) {
        MPI_Test(&requests[first], &done, MPI_STATUS_IGNORE);
        const double waited = done ? 0 : clock_seconds() - start;
        if (waited > seconds) {
            return false;
        }
        if (waited > eager_seconds) {
            listen_for_failure();
            const double nap = fmin(waited / 200, longest_nap); // so it adds at most 0.5% to a wait
            thrd_sleep(&(struct timespec){.tv_nsec = (long)(1e9 * nap)}, NULL);
        } else if (!done) {
            thrd_yield();
        }
    }
    return true;
}

static void wait_for(MPI_Request *requests, int count) {
    wait_at_most(requests, count, 1e300);
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows only MPI_Wait

static void reduce(int64_t *values, size_t count, ranks_op op) {
    const MPI_Op ops[] = {[RANKS_SUM] = MPI_SUM, [RANKS_MIN] = MPI_MIN, [RANKS_MAX] = MPI_MAX};
    for (size_t first = 0; first < count; first += LONGEST_MESSAGE) {
        const int some = count - first < LONGEST_MESSAGE ? (int)(count - first) : LONGEST_MESSAGE;
        MPI_Request request;
        MPI_Iallreduce(MPI_IN_PLACE, values + first, some, MPI_INT64_T, ops[op], MPI_COMM_WORLD,
                       &request);
        wait_for(&request, 1);
    }
}

static void gather(const void *own, size_t size, void *all) {
    MPI_Request request;
    MPI_Iallgather(own, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE, MPI_COMM_WORLD, &request);
    wait_for(&request, 1);
}

static void transpose(const uint64_t *out, uint64_t *in) {
    MPI_Request request;
    MPI_Ialltoall(out, 1, MPI_UINT64_T, in, 1, MPI_UINT64_T, MPI_COMM_WORLD, &request);
    wait_for(&request, 1);
}

// Begins the messages to every rank, or else those from every rank.
static void post(text *requests, const char *out, char *in, const uint64_t *counts, size_t size) {
    size_t offset = 0;
    for (int rank = 0; rank < (int)ranks.count; rank++) {
        for (const size_t end = offset + counts[rank] * size; offset < end;) {
            const int some = end - offset < LONGEST_MESSAGE ? (int)(end - offset) : LONGEST_MESSAGE;
            MPI_Request request;
            if (in) {
                MPI_Irecv(in + offset, some, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &request);
            } else {
                MPI_Isend(out + offset, some, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &request);
            }
            text_append(requests, &request, sizeof(MPI_Request));
            offset += (size_t)some;
        }
    }
}

// Another rank's message is heard only where the first has not failed, so it says whose it is.
static shoal_error signed_message(const shoal_error *error) {
    shoal_error message = error ? *error : (shoal_error){"a rank has failed"};
    if (error && ranks.rank > 0 && !span_starts_with(span_of(error->message), "rank ")) {
        char node[MPI_MAX_PROCESSOR_NAME];
        MPI_Get_processor_name(node, &(int){0});
        describe_error(&message, "rank %u on %s: %s", ranks.rank, node, error->message);
    }
    return message;
}

// One round of agreement. `is_last` stays true only if it is so on every rank.
static shoal_status vote(shoal_status own, bool *is_last, shoal_error *error) {
    int lowest[] = {own == SHOAL_OK ? (int)ranks.count : (int)ranks.rank, *is_last};
    verdict v = {(int)own, rounds, signed_message(own == SHOAL_OK ? NULL : error)};
    const verdict told = v;
    MPI_Request request, telling = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE, lowest, 2, MPI_INT, MPI_MIN, verdicts, &request);
    if (own != SHOAL_OK && !wait_at_most(&request, 1, patient_seconds)) {
        if (ranks.rank == 0) {
            end_all(&v);
        }
        MPI_Issend(&told, sizeof told, MPI_BYTE, 0, 0, verdicts, &telling);
    }
    wait_for(&request, 1);
    rounds++;
    const int first = lowest[0];
    *is_last = lowest[1];
    if (first == (int)ranks.count) {
        return SHOAL_OK;
    }
    MPI_Ibcast(&v, sizeof v, MPI_BYTE, first, verdicts, &request);
    wait_for(&request, 1);
    wait_for(&telling, 1);
    MPI_Ibarrier(verdicts, &request); // in which the first rank takes what it has been told
    wait_for(&request, 1);
    if (error) {
        *error = v.error;
    }
    return (shoal_status)v.status;
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

static shoal_status agree(shoal_status own, shoal_error *error) {
    return vote(own, &(bool){false}, error);
}

static void exchange(const void *out, const uint64_t *out_counts, void *in,
                     const uint64_t *in_counts, size_t item_size) {
    text requests = {0};
    post(&requests, NULL, in, in_counts, item_size);
    post(&requests, out, NULL, out_counts, item_size);
    if (requests.failed) {
        agree(SHOAL_FAILED, &(shoal_error){"out of memory"});
    }
    wait_for((MPI_Request *)requests.data, (int)(requests.length / sizeof(MPI_Request)));
    text_free(&requests);
}

// PoCL would start a thread on every core in each rank.
static void share_cores(int ranks_on_node) {
    cpu_set_t allowed;
    const long share = sysconf(_SC_NPROCESSORS_ONLN) / ranks_on_node;
    const long bound =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : share;
    char threads[24];
    snprintf(threads, sizeof threads, "%ld", share < 1 ? 1 : share < bound ? share : bound);
    setenv("POCL_MAX_PTHREAD_COUNT", threads, false);
}

// Under another library's launcher every process would take itself for the whole job. The first
// of these that is set is from the launcher nearest to this process.
static void check_launcher(int count) {
    static const char *const sizes[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    const char *started = NULL;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes && !started; i++) {
        started = getenv(sizes[i]);
    }
    if (count == 1 && started && strtol(started, NULL, 10) > 1) {
        char library[MPI_MAX_LIBRARY_VERSION_STRING];
        MPI_Get_library_version(library, &(int){0});
        say("error: %s processes were started, but MPI does not join them. Use the mpirun of %.*s, or srun with its --mpi",
            started, (int)strcspn(library, ",\n"), library);
        MPI_Finalize();
        exit(SHOAL_BAD_INPUT);
    }
}

void job_begin(void) {
    int provided = 0, rank = 0, count = 0, place = 0, on_node = 0;
    MPI_Comm node;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    check_launcher(count);
    MPI_Comm_dup(MPI_COMM_WORLD, &verdicts);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &place);
    MPI_Comm_size(node, &on_node);
    MPI_Comm_free(&node);
    ranks =
        (shoal_ranks){(unsigned)rank, (unsigned)count, reduce, gather, transpose, exchange, agree};
    this_job = (job_place){count > 1 ? &ranks : NULL, (unsigned)place, .is_mpi = true};
    share_cores(on_node);
    if (rank > 0 && !freopen(NULL_DEVICE, "w", stdout)) {
        MPI_Abort(MPI_COMM_WORLD, SHOAL_FAILED);
    }
}

// A rank that has failed alone comes here early, and has left out agreements that the others still
// make. It answers each of those with its failure.
shoal_status job_conclude(shoal_status own, shoal_error *error) {
    for (bool is_last = false; !is_last;) {
        is_last = true;
        own = vote(own, &is_last, error);
    }
    return own;
}

// A launcher may end all ranks when one returns a failure, so none does before the first has
// spoken.
void job_end(void) {
    agree(SHOAL_OK, NULL);
    MPI_Comm_free(&verdicts);
    MPI_Finalize();
}
