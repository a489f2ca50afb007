// Finding an OpenCL device.
#ifndef SHOAL_DEVICE_H
#define SHOAL_DEVICE_H

#include <shoal/status.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

// Stores up to `capacity` devices of all platforms, in the order of their indices, and returns how
// many there are. Platforms without a device are skipped.
SHOAL_API size_t shoal_device_list(cl_device_id *devices, size_t capacity);

// `choice` is an index, "gpu", "cpu", or part of one name; NULL gives the best GPU, else the CPU.
// SHOAL_FAILED says what to install where there is no device; SHOAL_BAD_INPUT lists the choices.
SHOAL_API shoal_status shoal_device_find(const char *choice, cl_device_id *device,
                                         shoal_error *error);

#endif
