#include "compute/compute.h"
#include "input/limits.h"
#include "input/words.h"
#include "platform/once.h"
#include "status.h"

#include <shoal/device.h>
#include <stdlib.h>

enum { MAX_PLATFORMS = 32 };

static size_t list_devices(cl_device_id *devices, size_t capacity) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS) {
        return 0;
    }
    size_t total = 0;
    for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
        cl_device_id found[MAX_DEVICES];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, found, &count) !=
            CL_SUCCESS) {
            continue;
        }
        for (cl_uint d = 0; d < count && total < MAX_DEVICES; d++, total++) {
            if (total < capacity) {
                devices[total] = found[d];
            }
        }
    }
    return total;
}

static void start_drivers(void) {
    list_devices(NULL, 0);
}

// PoCL sets its devices up in the first call that asks for them, and meanwhile shows a second
// thread none, or half-made ones.
size_t shoal_device_list(cl_device_id *devices, size_t capacity) {
    static bool started;
    run_once(&started, start_drivers);
    return list_devices(devices, devices ? capacity : 0);
}

// A GPU beats a CPU, one with memory of its own beats one without, and then throughput decides.
static double merit(cl_device_id device) {
    const compute_traits traits = compute_traits_of(device);
    const double rank = traits.is_cpu ? 0 : traits.is_integrated ? 1 : 2;
    return rank * 1e12 + (double)(traits.units * traits.megahertz);
}

static bool contains_in_any_case(span whole, span part) {
    for (; whole.length >= part.length; span_skip(&whole, 1)) {
        if (spans_match((span){whole.start, part.length}, part)) {
            return true;
        }
    }
    return false;
}

static bool is_index(const char *choice) {
    const size_t digits = strspn(choice, "0123456789");
    return digits >= 1 && digits <= 2 && !choice[digits];
}

static bool is_class(const char *choice) {
    return !choice || same_word(choice, "gpu") || same_word(choice, "cpu");
}

static bool matches(const char *choice, size_t index, cl_device_id device) {
    const compute_traits traits = compute_traits_of(device);
    if (is_class(choice)) {
        return !choice || same_word(choice, "cpu") == traits.is_cpu;
    }
    return is_index(choice) ? strtoul(choice, NULL, 10) == index
                            : contains_in_any_case(span_of(traits.name), span_of(choice));
}

static shoal_status refuse_choice(const char *choice, size_t match_count,
                                  const cl_device_id *devices, size_t count, shoal_error *error) {
    text list = {0};
    for (size_t i = 0; i < count; i++) {
        text_printf(&list, "\n  %zu  %s", i, compute_traits_of(devices[i]).name);
    }
    describe_error(error, "%s OpenCL device matches '%s'. The devices are:%s",
                   match_count ? "more than one" : "no", choice, list.data ? list.data : "");
    text_free(&list);
    return SHOAL_BAD_INPUT;
}

shoal_status shoal_device_find(const char *choice, cl_device_id *device, shoal_error *error) {
    NEEDS(device, error);
    cl_device_id devices[MAX_DEVICES];
    const size_t count = shoal_device_list(devices, MAX_DEVICES);
    if (count == 0) {
        return FAIL(error, SHOAL_FAILED,
                    "no OpenCL device was found. Install your GPU's OpenCL driver, or PoCL to run "
                    "on the CPU: `apt install pocl-opencl-icd` on Debian and Ubuntu");
    }
    size_t match_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (matches(choice, i, devices[i]) &&
            (match_count++ == 0 || merit(devices[i]) > merit(*device))) {
            *device = devices[i];
        }
    }
    if (match_count == 0 || (match_count > 1 && !is_class(choice))) {
        return refuse_choice(choice, match_count, devices, count, error);
    }
    return SHOAL_OK;
}
