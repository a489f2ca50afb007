#include "compute/compute.h"

#include <string.h>

// From cl_nv_device_attribute_query.
enum { NVIDIA_CAPABILITY_MAJOR = 0x4000, NVIDIA_CAPABILITY_MINOR = 0x4001 };

// A query that the device does not know leaves the field at zero.
#define QUERY(device, what, field) clGetDeviceInfo(device, what, sizeof(field), &(field), NULL)

compute_traits compute_traits_of(cl_device_id device) {
    compute_traits traits = {0};
    cl_device_type type = 0;
    cl_device_fp_config doubles = 0;
    cl_platform_id platform = NULL;
    cl_uint units = 1, megahertz = 0;
    cl_bool integrated = CL_FALSE;
    QUERY(device, CL_DEVICE_NAME, traits.name);
    QUERY(device, CL_DRIVER_VERSION, traits.driver);
    QUERY(device, CL_DEVICE_TYPE, type);
    QUERY(device, CL_DEVICE_DOUBLE_FP_CONFIG, doubles);
    QUERY(device, CL_DEVICE_PLATFORM, platform);
    QUERY(device, CL_DEVICE_MAX_COMPUTE_UNITS, units);
    QUERY(device, CL_DEVICE_MAX_CLOCK_FREQUENCY, megahertz);
    QUERY(device, CL_DEVICE_HOST_UNIFIED_MEMORY, integrated);
    QUERY(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, traits.max_group);
    QUERY(device, CL_DEVICE_GLOBAL_MEM_SIZE, traits.global_bytes);
    QUERY(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, traits.max_buffer_bytes);
    // Oclgrind claims every type at once, and is there to check the kernels that GPUs run.
    traits.is_cpu = (type & CL_DEVICE_TYPE_CPU) && !(type & CL_DEVICE_TYPE_GPU);
    traits.has_double = doubles != 0;
    traits.is_integrated = integrated;
    traits.units = units;
    traits.megahertz = megahertz;

    char platform_name[256] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL);
    traits.is_rusticl = strstr(platform_name, "rusticl") != NULL;
    traits.is_oclgrind = strstr(platform_name, "Oclgrind") != NULL;
    traits.is_nvidia = strstr(platform_name, "NVIDIA") != NULL;
    if (traits.is_nvidia) {
        cl_uint major = 0;
        cl_uint minor = 0;
        QUERY(device, NVIDIA_CAPABILITY_MAJOR, major);
        QUERY(device, NVIDIA_CAPABILITY_MINOR, minor);
        traits.sm = 10 * major + minor;
    }
    return traits;
}

bool compute_open(compute *c, cl_command_queue queue) {
    *c = (compute){0};
    if (!compute_check(c, clRetainCommandQueue(queue), "taking the queue")) {
        return false;
    }
    c->queue = queue;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof c->context, &c->context, NULL);
    clRetainContext(c->context); // on Intel's runtime, a queue does not keep its context usable
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof c->device, &c->device, NULL);
    c->traits = compute_traits_of(c->device);

    cl_command_queue_properties properties = 0;
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
        compute_fail(c, CL_INVALID_QUEUE_PROPERTIES, "the queue must be an in-order one");
    }
    return compute_ok(c);
}

bool compute_open_device(compute *c, cl_device_id device, cl_command_queue_properties properties) {
    *c = (compute){0};
    cl_int code = CL_SUCCESS;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    if (code == CL_SUCCESS) {
        cl_command_queue queue = clCreateCommandQueue(context, device, properties, &code);
        if (code == CL_SUCCESS) {
            compute_open(c, queue);
            clReleaseCommandQueue(queue);
        }
        clReleaseContext(context);
    }
    return compute_check(c, code, "opening the OpenCL device");
}

void compute_close(compute *c) {
    if (c->queue) {
        clReleaseCommandQueue(c->queue);
        clReleaseContext(c->context);
    }
    c->queue = NULL;
}

void compute_finish(compute *c) {
    compute_check(c, clFinish(c->queue), "waiting for the device");
}
