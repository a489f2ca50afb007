#include "interop/sharing.h"

#include "compute/compute.h"
#include "gl/gl.h"
#include "status.h"

#include <stdlib.h>
#include <string.h>

typedef cl_int(CL_API_CALL *context_info_function)(const cl_context_properties *,
                                                   cl_gl_context_info, size_t, void *, size_t *);

static bool device_text_has(cl_device_id device, cl_device_info what, const char *part) {
    size_t size = 0;
    clGetDeviceInfo(device, what, 0, NULL, &size);
    char *whole = calloc(size + 1, 1);
    const bool found = whole && clGetDeviceInfo(device, what, size, whole, NULL) == CL_SUCCESS &&
                       strstr(whole, part);
    free(whole);
    return found;
}

// Its share group holds every device, so that none need be the one that draws.
static bool shares_as_apple(cl_device_id device) {
    return device_text_has(device, CL_DEVICE_EXTENSIONS, "cl_APPLE_gl_sharing");
}

// Asking a driver is not safe: PoCL 3.1 accepts a shared context and then aborts the process.
// NVIDIA's shares even where it does not list the extension.
static bool claims_to_share(cl_device_id device) {
    const char *gl_vendor = (const char *)glGetString(GL_VENDOR);
    return device_text_has(device, CL_DEVICE_EXTENSIONS, "cl_khr_gl_sharing") ||
           shares_as_apple(device) ||
           (gl_vendor && strstr(gl_vendor, "NVIDIA") &&
            device_text_has(device, CL_DEVICE_VENDOR, "NVIDIA"));
}

static bool draws_the_window(cl_device_id device, cl_platform_id platform,
                             const cl_context_properties *properties) {
    const void *address =
        clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR");
    context_info_function context_info = NULL;
    memcpy(&context_info, &address, sizeof context_info);
    cl_device_id drawing = NULL;
    return context_info &&
           context_info(properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof drawing, &drawing,
                        NULL) == CL_SUCCESS &&
           drawing == device;
}

// Returns what stands in the way, or NULL.
static const char *create_shared_context(cl_device_id device, context_namer name_context,
                                         cl_context *context) {
    cl_platform_id platform = NULL;
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    cl_context_properties properties[7] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform};
    if (!claims_to_share(device)) {
        return "the OpenCL device cannot share buffers with this OpenGL";
    }
    if (!name_context(properties + 2)) {
        return "sharing needs a GLX window, which Wayland does not give";
    }
    if (!shares_as_apple(device) && !draws_the_window(device, platform, properties)) {
        return "OpenGL and OpenCL run on different devices";
    }
    *context = clCreateContext(properties, 1, &device, NULL, NULL, NULL);
    return *context ? NULL : "the OpenCL driver refused a shared context";
}

shoal_status sharing_open(sharing *link, cl_device_id device, interop_choice choice,
                          context_namer name_context, shoal_error *error) {
    *link = (sharing){0};
    link->obstacle = choice == INTEROP_COPY
                         ? "--interop copy was given"
                         : create_shared_context(device, name_context, &link->context);
    if (link->obstacle && choice == INTEROP_SHARED) {
        return FAIL(error, SHOAL_FAILED, "--interop shared: %s; use --interop auto or copy",
                    link->obstacle);
    }
    cl_int code = CL_SUCCESS;
    if (!link->context) {
        link->context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    }
    if (link->context) {
        link->queue = clCreateCommandQueue(link->context, device, CL_QUEUE_PROFILING_ENABLE, &code);
    }
    return link->queue
               ? SHOAL_OK
               : FAIL(error, SHOAL_FAILED, "OpenCL error %d while opening the device", code);
}

void sharing_close(sharing *link) {
    if (link->queue) {
        clReleaseCommandQueue(link->queue);
    }
    if (link->context) {
        clReleaseContext(link->context);
    }
    *link = (sharing){0};
}
