// A thin layer over one OpenCL queue: device traits, buffers, programs and one-line launches.
//
// Failures are sticky. The first one is kept in `failure` and `message`, and every later call does
// nothing, so a caller writes its pipeline straight down and checks once at the end.
#ifndef COMPUTE_COMPUTE_H
#define COMPUTE_COMPUTE_H

#include "compute/embedded.h"
#include "compute/text.h"

#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/opencl.h>
#endif

typedef struct compute_traits {
    char name[256], driver[256];
    bool is_cpu;
    bool is_integrated; // it shares the host's memory
    bool is_nvidia;     // NVIDIA's own driver, which takes inline PTX
    unsigned sm;        // NVIDIA's compute capability times ten; otherwise 0
    bool is_rusticl;    // Mesa's driver
    bool is_oclgrind;   // the simulator
    bool has_double;    // cl_khr_fp64
    size_t units;       // cores or multiprocessors
    size_t megahertz;
    size_t max_group; // work-items in a work-group
    cl_ulong global_bytes, max_buffer_bytes;
} compute_traits;

typedef struct compute {
    cl_context context;
    cl_device_id device;
    cl_command_queue queue;
    compute_traits traits;
    size_t bytes, peak_bytes; // held in buffers from compute_buffer
    cl_int failure;           // CL_SUCCESS, or the first error
    char message[4096];
    struct buffer_pool *pool; // optional: where its buffers come from; see pool.h
    bool is_fetched;          // the pool's copy of its watched buffers is up to date
    struct tape *tape; // while it is set, passes are recorded there and not launched; see tape.h
} compute;

compute_traits compute_traits_of(cl_device_id device);

// Retains the queue until compute_close, which is safe on a zeroed struct too.
bool compute_open(compute *c, cl_command_queue queue);
// The same with a context and a queue of its own.
bool compute_open_device(compute *c, cl_device_id device, cl_command_queue_properties properties);
void compute_close(compute *c);

// Whether to give it the kernels made for CPUs, with their long serial loops and explicit vectors.
// Mesa's llvmpipe vectorises across work-items as a GPU does, and silently ends a work-item's loops
// after 65,535 rounds.
static inline bool compute_suits_cpu_shape(const compute_traits *traits) {
    return traits->is_cpu && !traits->is_rusticl;
}

// ---- Failures

static inline bool compute_ok(const compute *c) {
    return c->failure == CL_SUCCESS;
}
PRINTF_LIKE(3) void compute_fail(compute *c, cl_int code, const char *format, ...);
// Records `code` unless it is CL_SUCCESS, as "<doing>: <the code's name>". Returns compute_ok.
bool compute_check(compute *c, cl_int code, const char *doing);
// The same for the host's memory, which has run out unless `sufficed`.
bool compute_check_memory(compute *c, bool sufficed, const char *doing);
void compute_forgive(compute *c);
// As compute_ok, before anything but a pass goes to the device. During a recording that is a
// failure.
bool compute_is_live(compute *c);

// ---- Buffers

cl_mem compute_buffer(compute *c, size_t bytes);
// One that the host reads after every batch of steps, which a pool does for all runs at once.
cl_mem compute_watched_buffer(compute *c, size_t bytes);
// A buffer that holds a copy of the bytes.
cl_mem compute_upload(compute *c, const void *bytes, size_t size);
// Replaces the buffer with a larger one, without its content, unless it holds `bytes` already.
void compute_fit(compute *c, cl_mem *buffer, size_t bytes);
// Fits it, and makes these bytes its first.
void compute_store(compute *c, cl_mem *buffer, const void *bytes, size_t size);
// The same with a text's, and frees the text.
void compute_fill_from(compute *c, cl_mem *buffer, text *bytes);
size_t compute_size_of(cl_mem buffer);            // 0 for NULL
void compute_release(compute *c, cl_mem *buffer); // and sets it to NULL
// These three do not wait. The first two take multiples of 4.
void compute_zero(compute *c, cl_mem buffer, size_t bytes);
void compute_fill(compute *c, cl_mem buffer, size_t offset, size_t bytes, const void *word);
void compute_copy(compute *c, cl_mem from, size_t from_offset, cl_mem to, size_t to_offset,
                  size_t bytes);
// These two are done with the host's bytes when they return.
void compute_write(compute *c, cl_mem to, size_t offset, const void *from, size_t bytes);
void compute_read(compute *c, cl_mem from, size_t offset, void *to, size_t bytes);
// These two only queue the copy, and the host must leave its bytes alone until it has next waited.
void compute_queue_write(compute *c, cl_mem to, const void *from, size_t bytes);
void compute_queue_read(compute *c, cl_mem from, void *to, size_t bytes);
void compute_finish(compute *c);

// Host memory that a device can fill and read at the bus's full speed.
typedef struct host_buffer {
    char *data;
    size_t size;
    cl_mem pinned; // what `data` is a mapping of, or NULL where it came from malloc
} host_buffer;

// `data` is NULL where there is no memory. Neither is a failure of `c`.
host_buffer compute_host_buffer(const compute *c, size_t size);
void compute_release_host(const compute *c, host_buffer *buffer);

// ---- Programs

typedef struct compute_program compute_program;

typedef struct compute_program_desc {
    const char *preamble;       // #define lines that come before the files; optional
    const embedded_file *table; // where `files` are found
    const char *const *files;   // ends with NULL
    const char *options;        // for the compiler; optional
} compute_program_desc;

// Behind a #line that names it.
void compute_append_file(text *source, const embedded_file *file);
// NVIDIA's compiler ignores #line, so its places in the log are traced back to their files.
void compute_append_log(text *out, const char *log, const char *source);
// Joins the files, each behind a #line so that errors name the real file, and compiles them.
// A compile error is CL_BUILD_PROGRAM_FAILURE, with the compiler's log as the message.
compute_program *compute_build(compute *c, const compute_program_desc *desc);
void compute_program_destroy(compute_program *program);
// The largest work-group that every kernel of the program takes, which its registers or local
// memory may hold below the device's. A kernel that requires a size, and can have it, is left out.
size_t compute_group_limit(compute *c, const compute_program *program);

// ---- Launches

typedef struct compute_range {
    size_t items;  // rounded up to whole groups; 0 launches nothing
    size_t group;  // halved until it is within the kernel's own limit
    size_t first;  // the first global id
    bool flagged;  // gives it a second dimension of one item, which get_work_dim() shows
    size_t copies; // unless 0, the size of the second dimension, and `flagged` gives a third
} compute_range;

typedef struct compute_arg {
    size_t size;
    const void *value;
} compute_arg;

#define ARG(lvalue) ((compute_arg){sizeof(lvalue), &(lvalue)})
#define ARG_U32(value) ((compute_arg){sizeof(cl_uint), &(cl_uint){(cl_uint)(value)}})
#define ARG_U64(value) ((compute_arg){sizeof(cl_ulong), &(cl_ulong){(cl_ulong)(value)}})
#define ARG_F32(value) ((compute_arg){sizeof(cl_float), &(cl_float){(cl_float)(value)}})

enum { MAX_KERNEL_NAME = 64 };

// The work-group that a launch would have if it asked for this one.
size_t compute_group_for(compute *c, compute_program *program, const char *kernel, size_t wanted);
void compute_launch(compute *c, compute_program *program, const char *kernel, compute_range range,
                    const compute_arg *args, size_t arg_count);

// LAUNCH(c, program, "scale", range, ARG(buffer), ARG_U32(count));
#define LAUNCH(c, program, kernel, range, ...)                                                     \
    compute_launch(c, program, kernel, range, (const compute_arg[]){__VA_ARGS__},                  \
                   sizeof((const compute_arg[]){__VA_ARGS__}) / sizeof(compute_arg))

#endif
