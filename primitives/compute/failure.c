#include "compute/compute.h"

#include <stdarg.h>
#include <stdio.h>

#define NAMED(code)                                                                                \
    case code:                                                                                     \
        return #code

static const char *error_name(cl_int code) {
    switch (code) {
        NAMED(CL_DEVICE_NOT_FOUND);
        NAMED(CL_DEVICE_NOT_AVAILABLE);
        NAMED(CL_COMPILER_NOT_AVAILABLE);
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAMED(CL_OUT_OF_RESOURCES);
        NAMED(CL_OUT_OF_HOST_MEMORY);
        NAMED(CL_BUILD_PROGRAM_FAILURE);
        NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        NAMED(CL_INVALID_VALUE);
        NAMED(CL_INVALID_DEVICE);
        NAMED(CL_INVALID_CONTEXT);
        NAMED(CL_INVALID_COMMAND_QUEUE);
        NAMED(CL_INVALID_MEM_OBJECT);
        NAMED(CL_INVALID_BUILD_OPTIONS);
        NAMED(CL_INVALID_KERNEL_NAME);
        NAMED(CL_INVALID_ARG_INDEX);
        NAMED(CL_INVALID_ARG_VALUE);
        NAMED(CL_INVALID_ARG_SIZE);
        NAMED(CL_INVALID_KERNEL_ARGS);
        NAMED(CL_INVALID_WORK_GROUP_SIZE);
        NAMED(CL_INVALID_WORK_ITEM_SIZE);
        NAMED(CL_INVALID_EVENT_WAIT_LIST);
        NAMED(CL_INVALID_EVENT);
        NAMED(CL_INVALID_OPERATION);
        NAMED(CL_INVALID_GL_OBJECT);
        NAMED(CL_INVALID_BUFFER_SIZE);
    default:
        return "OpenCL error";
    }
}

void compute_fail(compute *c, cl_int code, const char *format, ...) {
    if (compute_ok(c)) {
        c->failure = code;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(c->message, sizeof c->message, format, arguments);
        va_end(arguments);
    }
}

bool compute_check(compute *c, cl_int code, const char *doing) {
    if (code != CL_SUCCESS) {
        compute_fail(c, code, "%s: %s (%d)", doing, error_name(code), code);
    }
    return compute_ok(c);
}

bool compute_check_memory(compute *c, bool sufficed, const char *doing) {
    return compute_check(c, sufficed ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, doing);
}

void compute_forgive(compute *c) {
    c->failure = CL_SUCCESS;
    c->message[0] = '\0';
}

bool compute_is_live(compute *c) {
    c->is_fetched = false;
    if (c->tape) {
        compute_fail(c, CL_INVALID_OPERATION, "only passes can be recorded");
    }
    return compute_ok(c);
}
