#include "compute/compute.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct named_kernel {
    char name[MAX_KERNEL_NAME];
    cl_kernel kernel;
    size_t group_limit;
} named_kernel;

struct compute_program {
    cl_program program;
    named_kernel *kernels;
    size_t kernel_count;
};

// What starts each file of a joined source, and how a compiler that ignores it cites a line.
static const char marker[] = "#line 1 \"", unnamed[] = "<kernel>:";

void compute_append_file(text *source, const embedded_file *file) {
    text_printf(source, "\n%s", marker);
    for (const char *letter = file->path; *letter; letter++) {
        const bool needs_escape = *letter == '"' || *letter == '\\' || (unsigned char)*letter < ' ';
        text_append(source, needs_escape ? "_" : letter, 1);
    }
    text_printf(source, "\"\n");
    text_append(source, file->data, file->size);
}

static text join_files(compute *c, const compute_program_desc *desc) {
    text source = {0};
    text_printf(&source, "%s%s%s", c->traits.is_rusticl ? "#define ON_RUSTICL\n" : "",
                c->traits.is_oclgrind ? "#define ON_OCLGRIND\n" : "",
                desc->preamble ? desc->preamble : "");
    for (const char *const *path = desc->files; *path; path++) {
        const embedded_file *file = embedded_find(desc->table, *path);
        if (file) {
            compute_append_file(&source, file);
        } else {
            compute_fail(c, CL_INVALID_VALUE, "%s is not embedded in this build", *path);
        }
    }
    if (source.failed) {
        compute_check(c, CL_OUT_OF_HOST_MEMORY, "joining the kernels' source");
    }
    return source;
}

// Appends "file:line" for a line of the joined source.
static void append_place(text *out, const char *source, long line) {
    const char *file = "<kernel>\"";
    long first = 1;
    for (long at = 1; at < line && source; at++) {
        if (strncmp(source, marker, strlen(marker)) == 0) {
            file = source + strlen(marker);
            first = at + 1;
        }
        source = strchr(source, '\n');
        source = source ? source + 1 : NULL;
    }
    text_printf(out, "%.*s:%ld", (int)strcspn(file, "\""), file, line - first + 1);
}

void compute_append_log(text *out, const char *log, const char *source) {
    for (const char *found = NULL; (found = strstr(log, unnamed));) {
        char *rest = NULL;
        text_append(out, log, (size_t)(found - log));
        append_place(out, source, strtol(found + strlen(unnamed), &rest, 10));
        log = rest;
    }
    text_printf(out, "%s", log);
}

// The caller frees it. NULL without memory.
static char *build_log(const compute *c, cl_program program) {
    size_t size = 0;
    clGetProgramBuildInfo(program, c->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log) {
        clGetProgramBuildInfo(program, c->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    }
    return log;
}

static void fail_with_log(compute *c, const char *log, const char *source) {
    text placed = {0};
    compute_append_log(&placed, log, source);
    compute_fail(c, CL_BUILD_PROGRAM_FAILURE, "a kernel does not compile on %s:\n%s",
                 c->traits.name, placed.data ? placed.data : "");
    text_free(&placed);
}

static bool cites_a_line(const char *log, const char *source) {
    bool cites = strstr(log, unnamed) != NULL;
    for (const char *file = source; !cites && (file = strstr(file, marker));) {
        file += strlen(marker);
        text place = {0};
        text_printf(&place, "%.*s:", (int)strcspn(file, "\""), file);
        cites = place.failed || strstr(log, place.data);
        text_free(&place);
    }
    return cites;
}

// A failure that cites no line of the source is the driver's own, and may pass: PoCL fails so when
// processes put the same program into its cache at once, as ranks do.
static void compile(compute *c, compute_program *program, const text *source, const char *options) {
    enum { TRIES = 3 };
    const char *data = source->data;
    for (int tries = 1; compute_ok(c); tries++) {
        cl_int code = CL_SUCCESS;
        program->program = clCreateProgramWithSource(c->context, 1, &data, &source->length, &code);
        if (!compute_check(c, code, "creating a program")) {
            return;
        }
        code = clBuildProgram(program->program, 1, &c->device, options, NULL, NULL);
        if (code != CL_BUILD_PROGRAM_FAILURE) {
            compute_check(c, code, "compiling kernels");
            return;
        }
        char *log = build_log(c, program->program);
        if (!log || cites_a_line(log, data) || tries == TRIES) {
            fail_with_log(c, log ? log : "", data);
        }
        free(log);
        clReleaseProgram(program->program);
        program->program = NULL;
    }
}

compute_program *compute_build(compute *c, const compute_program_desc *desc) {
    compute_program *program = calloc(1, sizeof *program);
    if (!program) {
        compute_check(c, CL_OUT_OF_HOST_MEMORY, "creating a program");
        return NULL;
    }
    text source = join_files(c, desc);
    if (compute_ok(c)) {
        compile(c, program, &source, desc->options);
    }
    text_free(&source);
    if (!compute_ok(c)) {
        compute_program_destroy(program);
        return NULL;
    }
    return program;
}

void compute_program_destroy(compute_program *program) {
    if (!program) {
        return;
    }
    for (size_t i = 0; i < program->kernel_count; i++) {
        clReleaseKernel(program->kernels[i].kernel);
    }
    if (program->program) {
        clReleaseProgram(program->program);
    }
    free(program->kernels);
    free(program);
}

static size_t group_limit_of(const compute *c, cl_kernel kernel) {
    size_t limit = 0;
    clGetKernelWorkGroupInfo(kernel, c->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                             NULL);
    return limit > 0 && limit < c->traits.max_group ? limit : c->traits.max_group;
}

size_t compute_group_limit(compute *c, const compute_program *program) {
    enum { MOST_KERNELS = 64 };
    cl_kernel kernels[MOST_KERNELS];
    cl_uint count = 0;
    size_t least = c->traits.max_group;
    const cl_int code = clCreateKernelsInProgram(program->program, MOST_KERNELS, kernels, &count);
    for (cl_uint i = 0; i < count && code == CL_SUCCESS; i++) {
        size_t required[3] = {0};
        clGetKernelWorkGroupInfo(kernels[i], c->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                 sizeof required, required, NULL);
        const size_t limit = group_limit_of(c, kernels[i]);
        least = limit < least && (required[0] == 0 || required[0] > limit) ? limit : least;
        clReleaseKernel(kernels[i]);
    }
    compute_check(c, code, "creating kernels");
    return least;
}

static const named_kernel *find_kernel(compute *c, compute_program *program, const char *name) {
    if (!compute_ok(c)) {
        return NULL;
    }
    for (size_t i = 0; i < program->kernel_count; i++) {
        if (strcmp(program->kernels[i].name, name) == 0) {
            return &program->kernels[i];
        }
    }
    named_kernel *grown = realloc(program->kernels, (program->kernel_count + 1) * sizeof *grown);
    if (!grown) {
        compute_check(c, CL_OUT_OF_HOST_MEMORY, name);
        return NULL;
    }
    program->kernels = grown;
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program->program, name, &code);
    if (!compute_check(c, code, name)) {
        return NULL;
    }
    grown[program->kernel_count] =
        (named_kernel){.kernel = kernel, .group_limit = group_limit_of(c, kernel)};
    snprintf(grown[program->kernel_count].name, MAX_KERNEL_NAME, "%s", name);
    return &grown[program->kernel_count++];
}

// Rusticl 22.3 counts a struct's size without the padding at its end.
static cl_int set_argument(const compute *c, cl_kernel kernel, cl_uint index, compute_arg arg) {
    const size_t most_padding = c->traits.is_rusticl && arg.size > sizeof(cl_ulong) ? 12 : 0;
    cl_int code = CL_INVALID_ARG_SIZE;
    for (size_t cut = 0; cut <= most_padding && code == CL_INVALID_ARG_SIZE; cut += 4) {
        code = clSetKernelArg(kernel, index, arg.size - cut, arg.value);
    }
    return code;
}

static size_t halved_to_fit(size_t group, const named_kernel *kernel) {
    while (kernel && group > kernel->group_limit) {
        group /= 2;
    }
    return group;
}

size_t compute_group_for(compute *c, compute_program *program, const char *kernel, size_t wanted) {
    return halved_to_fit(wanted, find_kernel(c, program, kernel));
}

void compute_launch(compute *c, compute_program *program, const char *kernel, compute_range range,
                    const compute_arg *args, size_t arg_count) {
    const named_kernel *found = range.items > 0 ? find_kernel(c, program, kernel) : NULL;
    if (!found) {
        return;
    }
    for (size_t i = 0; i < arg_count; i++) {
        compute_check(c, set_argument(c, found->kernel, (cl_uint)i, args[i]), kernel);
    }
    range.group = halved_to_fit(range.group, found);
    if (compute_is_live(c)) {
        const size_t items[] = {(range.items + range.group - 1) / range.group * range.group,
                                range.copies ? range.copies : 1, 1};
        const size_t first[] = {range.first, 0, 0}, group[] = {range.group, 1, 1};
        compute_check(
            c,
            clEnqueueNDRangeKernel(c->queue, found->kernel, 1U + range.flagged + (range.copies > 0),
                                   range.first ? first : NULL, items, group, 0, NULL, NULL),
            kernel);
    }
}
