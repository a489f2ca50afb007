// Stands between a test and the driver. GROUP_LIMIT lowers CL_KERNEL_WORK_GROUP_SIZE, for the
// kernels named in GROUP_LIMITED or else for all, and a launch beyond it fails as it would on such
// a device. With FAILING_BUILDS, every other build fails as PoCL's do when they race for its cache.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define FIND_IN_DRIVER(function, pointer)                                                          \
    __typeof__(function) *(pointer) = NULL;                                                        \
    memcpy(&(pointer), &(void *){dlsym(RTLD_NEXT, #function)}, sizeof(pointer))

static size_t limit_of(cl_kernel kernel) {
    const char *limit = getenv("GROUP_LIMIT"), *names = getenv("GROUP_LIMITED");
    char name[128] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    return limit && (!names || strstr(names, name)) ? strtoul(limit, NULL, 10) : SIZE_MAX;
}

__attribute__((visibility("default"))) cl_int
clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                         cl_kernel_work_group_info param_name, size_t param_value_size,
                         void *param_value, size_t *param_value_size_ret) {
    FIND_IN_DRIVER(clGetKernelWorkGroupInfo, driver);
    const cl_int code =
        driver(kernel, device, param_name, param_value_size, param_value, param_value_size_ret);
    size_t *size = param_value;
    if (code == CL_SUCCESS && param_name == CL_KERNEL_WORK_GROUP_SIZE && size &&
        *size > limit_of(kernel)) {
        *size = limit_of(kernel);
    }
    return code;
}

__attribute__((visibility("default"))) cl_int
clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                       const size_t *global_work_offset, const size_t *global_work_size,
                       const size_t *local_work_size, cl_uint num_events_in_wait_list,
                       const cl_event *event_wait_list, cl_event *event) {
    FIND_IN_DRIVER(clEnqueueNDRangeKernel, driver);
    if (local_work_size && local_work_size[0] > limit_of(kernel)) {
        return CL_INVALID_WORK_GROUP_SIZE;
    }
    return driver(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                  local_work_size, num_events_in_wait_list, event_wait_list, event);
}

static bool has_failed;

__attribute__((visibility("default"))) cl_int
clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
               const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
               void *user_data) {
    FIND_IN_DRIVER(clBuildProgram, driver);
    has_failed = getenv("FAILING_BUILDS") && !has_failed;
    return has_failed ? CL_BUILD_PROGRAM_FAILURE
                      : driver(program, num_devices, device_list, options, pfn_notify, user_data);
}

__attribute__((visibility("default"))) cl_int
clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info param_name,
                      size_t param_value_size, void *param_value, size_t *param_value_size_ret) {
    static const char log[] = "error: the cache cannot be written";
    FIND_IN_DRIVER(clGetProgramBuildInfo, driver);
    if (!has_failed || param_name != CL_PROGRAM_BUILD_LOG) {
        return driver(program, device, param_name, param_value_size, param_value,
                      param_value_size_ret);
    }
    if (param_value_size_ret) {
        *param_value_size_ret = sizeof log;
    }
    if (param_value_size >= sizeof log) {
        memcpy(param_value, log, sizeof log);
    }
    return CL_SUCCESS;
}
