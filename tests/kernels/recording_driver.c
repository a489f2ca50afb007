// An OpenCL driver that runs nothing, and writes down each program that it is asked to build.
//
// Its one device poses as the kind that POSE_AS names: gpu, cpu or nvidia. Programs are appended to
// the file RECORDING, each ended by a zero byte. Buffers start
// as zeros and hold what the host puts there.
#include <CL/cl_icd.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter): OpenCL's own signatures

// Every kind of handle. A buffer has its contents in `bytes`, and a program its source.
typedef struct object {
    const cl_icd_dispatch *calls;
    size_t size;
    char bytes[];
} object;

static const cl_icd_dispatch calls;
static object only = {.calls = &calls}; // the platform, device, context, queue, kernel and event

enum { NVIDIA_CAPABILITY_MAJOR = 0x4000 };

static bool poses_as(const char *kind) {
    const char *wanted = getenv("POSE_AS");
    return wanted && strcmp(wanted, kind) == 0;
}

static void *with_code(void *made, cl_int *code) {
    if (code) {
        *code = made ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    }
    return made;
}

static object *new_object(size_t size) {
    object *made = calloc(1, sizeof *made + size + 1);
    if (made) {
        made->calls = &calls;
        made->size = size;
    }
    return made;
}

static char *bytes_of(void *handle) {
    return ((object *)handle)->bytes;
}

// ---- Queries. A number is given in as many bytes as were asked for, which needs little-endian.

static cl_int answer_number(cl_ulong number, size_t size, void *value) {
    memset(value, 0, size);
    memcpy(value, &number, size < sizeof number ? size : sizeof number);
    return CL_SUCCESS;
}

static cl_int answer_text(const char *answer, size_t size, void *value, size_t *needed) {
    if (value) {
        snprintf(value, size, "%s", answer);
    }
    if (needed) {
        *needed = strlen(answer) + 1;
    }
    return CL_SUCCESS;
}

static cl_int get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
    if (platforms) {
        platforms[0] = (void *)&only;
    }
    return count ? answer_number(1, sizeof *count, count) : CL_SUCCESS;
}

static cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                          cl_device_id *devices, cl_uint *count) {
    return get_platforms(room, (cl_platform_id *)devices, count);
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info name, size_t size,
                            void *value, size_t *needed) {
    return answer_text(name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : name == CL_PLATFORM_VERSION  ? "OpenCL 1.2 Recording"
                       : poses_as("nvidia")           ? "NVIDIA"
                                                      : "Recording",
                       size, value, needed);
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                          size_t *needed) {
    const cl_ulong numbers[][2] = {
        {CL_DEVICE_TYPE, poses_as("cpu") ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU},
        {CL_DEVICE_PLATFORM, (uintptr_t)&only},
        {CL_DEVICE_DOUBLE_FP_CONFIG, CL_FP_FMA},
        {CL_DEVICE_HOST_UNIFIED_MEMORY, poses_as("cpu")},
        {CL_DEVICE_MAX_COMPUTE_UNITS, 16},
        {CL_DEVICE_MAX_CLOCK_FREQUENCY, 1000},
        {CL_DEVICE_MAX_WORK_GROUP_SIZE, 256},
        {CL_DEVICE_GLOBAL_MEM_SIZE, 1UL << 32},
        {CL_DEVICE_MAX_MEM_ALLOC_SIZE, 1UL << 30},
        {NVIDIA_CAPABILITY_MAJOR, 8},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (numbers[i][0] == name) {
            return answer_number(numbers[i][1], size, value);
        }
    }
    const bool is_text =
        name == CL_DEVICE_NAME || name == CL_DEVICE_VERSION || name == CL_DRIVER_VERSION;
    return is_text ? answer_text("OpenCL 1.2 Recording", size, value, needed) : CL_INVALID_VALUE;
}

static cl_int queue_info(cl_command_queue queue, cl_command_queue_info name, size_t size,
                         void *value, size_t *needed) {
    return answer_number(name == CL_QUEUE_PROPERTIES ? 0 : (uintptr_t)&only, size, value);
}

static cl_int buffer_info(cl_mem buffer, cl_mem_info name, size_t size, void *value,
                          size_t *needed) {
    return answer_number(name == CL_MEM_SIZE      ? ((object *)buffer)->size
                         : name == CL_MEM_CONTEXT ? (uintptr_t)&only
                         : name == CL_MEM_TYPE    ? CL_MEM_OBJECT_BUFFER
                                                  : 0,
                         size, value);
}

static cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                         size_t size, void *value, size_t *needed) {
    return device_info(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, size, value, needed);
}

// ---- Buffers. Pinned memory is refused, so that none is ever mapped.

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *code) {
    return with_code(flags & CL_MEM_ALLOC_HOST_PTR ? NULL : new_object(size), code);
}

static cl_int release_buffer(cl_mem buffer) {
    free(buffer);
    return CL_SUCCESS;
}

#define EVENTS cl_uint wait_count, const cl_event *wait_list, cl_event *event

static cl_int read_buffer(cl_command_queue queue, cl_mem from, cl_bool waits, size_t offset,
                          size_t size, void *to, EVENTS) {
    memcpy(to, bytes_of(from) + offset, size);
    return CL_SUCCESS;
}

static cl_int write_buffer(cl_command_queue queue, cl_mem to, cl_bool waits, size_t offset,
                           size_t size, const void *from, EVENTS) {
    memcpy(bytes_of(to) + offset, from, size);
    return CL_SUCCESS;
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                          size_t to_offset, size_t size, EVENTS) {
    memcpy(bytes_of(to) + to_offset, bytes_of(from) + from_offset, size);
    return CL_SUCCESS;
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem to, const void *pattern, size_t each,
                          size_t offset, size_t size, EVENTS) {
    for (size_t at = offset; at < offset + size; at += each) {
        memcpy(bytes_of(to) + at, pattern, each);
    }
    return CL_SUCCESS;
}

// ---- Programs

static cl_program create_program(cl_context context, cl_uint count, const char **sources,
                                 const size_t *lengths, cl_int *code) {
    object *made = count == 1 ? new_object(strlen(sources[0])) : NULL;
    if (made) {
        memcpy(made->bytes, sources[0], made->size);
    }
    return with_code(made, code);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *user) {
    const char *path = getenv("RECORDING");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (!file) {
        return CL_OUT_OF_RESOURCES;
    }
    setvbuf(file, NULL, _IONBF, 0); // one write, since ranks share the file
    fwrite(bytes_of(program), 1, ((object *)program)->size + 1, file);
    return fclose(file) == 0 ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
}

static cl_int release_program(cl_program program) {
    free(program);
    return CL_SUCCESS;
}

// ---- Calls that do nothing

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *user, cl_int *code) {
    return with_code(&only, code);
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *code) {
    return with_code(&only, code);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *code) {
    return with_code(&only, code);
}

static cl_int create_kernels(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count) {
    *count = 0;
    return CL_SUCCESS;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    return CL_SUCCESS;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *first, const size_t *items, const size_t *group, EVENTS) {
    enum { MOST_LAUNCHES = 10000 }; // or a run would wait for its clock for ever
    static unsigned launches;
    return ++launches < MOST_LAUNCHES ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
}

static cl_int pass_over_context(cl_context context) {
    return CL_SUCCESS;
}

static cl_int pass_over_queue(cl_command_queue queue) {
    return CL_SUCCESS;
}

static cl_int pass_over_kernel(cl_kernel kernel) {
    return CL_SUCCESS;
}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)

static const cl_icd_dispatch calls = {
    .clGetPlatformInfo = platform_info,
    .clGetDeviceIDs = get_devices,
    .clGetDeviceInfo = device_info,
    .clGetCommandQueueInfo = queue_info,
    .clGetMemObjectInfo = buffer_info,
    .clGetKernelWorkGroupInfo = group_info,
    .clCreateBuffer = create_buffer,
    .clReleaseMemObject = release_buffer,
    .clEnqueueReadBuffer = read_buffer,
    .clEnqueueWriteBuffer = write_buffer,
    .clEnqueueCopyBuffer = copy_buffer,
    .clEnqueueFillBuffer = fill_buffer,
    .clCreateProgramWithSource = create_program,
    .clBuildProgram = build_program,
    .clReleaseProgram = release_program,
    .clCreateContext = create_context,
    .clCreateCommandQueue = create_queue,
    .clCreateKernel = create_kernel,
    .clCreateKernelsInProgram = create_kernels,
    .clSetKernelArg = set_argument,
    .clEnqueueNDRangeKernel = launch,
    .clRetainContext = pass_over_context,
    .clReleaseContext = pass_over_context,
    .clRetainCommandQueue = pass_over_queue,
    .clReleaseCommandQueue = pass_over_queue,
    .clFinish = pass_over_queue,
    .clReleaseKernel = pass_over_kernel,
};

__attribute__((visibility("default"))) void *clGetExtensionFunctionAddress(const char *func_name) {
    return strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0 ? __extension__(void *) get_platforms
           : strcmp(func_name, "clGetPlatformInfo") == 0    ? __extension__(void *) platform_info
                                                            : NULL;
}
