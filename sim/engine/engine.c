#include "engine/engine.h"

#include <stdarg.h>
#include <stdio.h>

static shoal_status open_own_queue(engine *e, cl_device_id device, shoal_error *error) {
    if (!device) {
        TRY(shoal_device_find(NULL, &device, error));
    }
    compute_open_device(&e->compute, device, CL_QUEUE_PROFILING_ENABLE);
    return engine_status(e, error);
}

// Floats are densest near 0, so a scene that lies far from there is moved to it. Any other keeps
// its coordinates, and particles from a file keep their bits.
static void choose_origin(engine *e) {
    const scene_domain *domain = &e->scene->domain;
    for (int axis = 0; axis < 3; axis++) {
        const double center = (domain->min[axis] + domain->max[axis]) / 2;
        e->origin[axis] = fabs(center) > 2 * (domain->max[axis] - domain->min[axis]) ? center : 0;
    }
}

shoal_status engine_open(engine *e, const shoal_desc *desc, shoal_error *error) {
    e->sort = desc->sort;
    e->on_warning = desc->on_warning;
    e->user = desc->user;
    TRY(shoal_scene_copy(desc->scene, &e->scene, error));
    choose_origin(e);
    if (desc->queue) {
        compute_open(&e->compute, desc->queue);
        TRY(engine_status(e, error));
    } else {
        TRY(open_own_queue(e, desc->device, error));
    }
    TRY(tuning_for(&e->compute.traits, &e->tuning, error));
    const clprim_status status = clprim_create(e->compute.queue, &e->primitives);
    if (status != CLPRIM_OK) {
        return FAIL(error, status == CLPRIM_INVALID_ARGUMENT ? SHOAL_BAD_INPUT : SHOAL_FAILED,
                    "clprim: %s", clprim_last_error(NULL));
    }
    e->clock = engine_upload(e, &e->now, sizeof e->now);
    return engine_status(e, error);
}

void engine_close(engine *e) {
    stages_switch(&e->stages, &e->compute, false);
    compute_release(&e->compute, &e->clock);
    clprim_destroy(e->primitives);
    compute_close(&e->compute);
    shoal_scene_destroy(e->scene);
}

shoal_status engine_status(const engine *e, shoal_error *error) {
    return compute_ok(&e->compute) ? SHOAL_OK : FAIL(error, SHOAL_FAILED, "%s", e->compute.message);
}

void engine_check(engine *e, clprim_status status) {
    if (status != CLPRIM_OK) {
        compute_fail(&e->compute, CL_INVALID_OPERATION, "%s", clprim_last_error(e->primitives));
    }
}

void engine_warn(const engine *e, const char *format, ...) {
    if (e->on_warning) {
        char message[1024];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        e->on_warning(e->user, message);
    }
}

u64 engine_tick_at(const engine *e, double time) {
    const double ticks = ceil(time / e->tick_seconds * (1 - 1e-12));
    return ticks < 0x1p63 ? (u64)fmax(ticks, 0) : UINT64_MAX;
}

compute_program *engine_build(engine *e, const char *defines, const char *const *files,
                              const embedded_file *extra, unsigned registers) {
    // Without denormals, a reciprocal or a square root is one instruction on NVIDIA's GPUs.
    // Warnings are off because some drivers print them to the program's stderr.
    char options[96] = "-cl-std=CL1.2 -cl-denorms-are-zero -w";
    if (registers && e->compute.traits.is_nvidia) {
        const size_t used = strlen(options);
        snprintf(options + used, sizeof options - used, " -cl-nv-maxrregcount=%u", registers);
    }
    return compute_build(&e->compute, &(compute_program_desc){
                                          .preamble = defines,
                                          .table = shoal_kernels,
                                          .files = files,
                                          .extra = extra,
                                          .options = options,
                                      });
}

cl_mem engine_upload(engine *e, const void *bytes, size_t size) {
    cl_mem buffer = compute_buffer(&e->compute, size);
    compute_write(&e->compute, buffer, 0, bytes, size);
    return buffer;
}

void engine_fit(engine *e, cl_mem *buffer, size_t size) {
    size_t held = 0;
    if (*buffer) {
        clGetMemObjectInfo(*buffer, CL_MEM_SIZE, sizeof held, &held, NULL);
    }
    if (!*buffer || held < size) {
        compute_release(&e->compute, buffer);
        *buffer = compute_buffer(&e->compute, size);
    }
}

void engine_zero(engine *e, cl_mem buffer, size_t size) {
    if (compute_ok(&e->compute)) {
        engine_check(e, clprim_fill(e->primitives, &(clprim_fill_desc){
                                                       .out = buffer,
                                                       .value = &(cl_uint){0},
                                                       .count = size / sizeof(cl_uint),
                                                   }));
    }
}
