#include "compute/description.h"
#include "compute/tape.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_IDLE_PROGRAMS = 16 };

typedef struct cached_program {
    text source;
    unsigned registers;
    compute_program *kernels; // merged ones, if it is for a compute with a pool
    size_t users;
    struct cached_program *older;
} cached_program;

void bindings_release(compute *c, const binding *table, void *owner) {
    for (; table->name; table++) {
        if (table->kind == BINDING_BUFFER || table->kind == BINDING_SUMS) {
            compute_release(c, (cl_mem *)((char *)owner + table->offset));
        }
    }
}

// ---- The cache

static void forget_idle(compiled_programs *cache, size_t kept) {
    size_t idle = 0;
    for (cached_program **link = &cache->newest; *link;) {
        cached_program *entry = *link;
        if (entry->users > 0 || idle++ < kept) {
            link = &entry->older;
            continue;
        }
        *link = entry->older;
        compute_program_destroy(entry->kernels);
        text_free(&entry->source);
        free(entry);
    }
}

void compiled_programs_free(compiled_programs *cache) {
    forget_idle(cache, 0);
    text_free(&cache->refused);
    text_free(&cache->refusal);
}

static compute_program *compile(compute *c, const text *source, unsigned registers) {
    // Without denormals, a reciprocal or a square root is one instruction on NVIDIA's GPUs.
    char options[96] = "-cl-std=CL1.2 -cl-denorms-are-zero";
    if (registers && c->traits.is_nvidia) {
        const size_t used = strlen(options);
        snprintf(options + used, sizeof options - used, " -cl-nv-maxrregcount=%u", registers);
    }
    return compute_build(c, &(compute_program_desc){.preamble = source->data,
                                                    .files = (const char *const[]){NULL},
                                                    .options = options});
}

// Takes over `source` where it has to compile it.
static cached_program *find_or_compile(compiled_programs *cache, text *source, unsigned registers) {
    compute *c = cache->compute;
    cache = cache->lender ? cache->lender : cache;
    for (cached_program *entry = cache->newest; entry; entry = entry->older) {
        if (entry->registers == registers && strcmp(entry->source.data, source->data) == 0) {
            return entry;
        }
    }
    if (cache->refused.length > 0 && strcmp(cache->refused.data, source->data) == 0) {
        compute_fail(c, CL_BUILD_PROGRAM_FAILURE, "%s",
                     cache->refusal.data ? cache->refusal.data : "");
        return NULL;
    }
    forget_idle(cache, MOST_IDLE_PROGRAMS);
    const bool was_ok = compute_ok(c);
    compute_program *kernels = compile(c, source, registers);
    if (was_ok && c->failure == CL_BUILD_PROGRAM_FAILURE) {
        cache->refused.length = cache->refusal.length = 0;
        text_append(&cache->refused, source->data, source->length);
        text_printf(&cache->refusal, "%s", c->message);
    }
    cached_program *entry = kernels ? malloc(sizeof *entry) : NULL;
    if (!entry) {
        compute_check(c, CL_OUT_OF_HOST_MEMORY, "keeping a program");
        compute_program_destroy(kernels);
        return NULL;
    }
    *entry = (cached_program){*source, registers, kernels, .older = cache->newest};
    *source = (text){0};
    return cache->newest = entry;
}

// ---- Describing

static void append(program *p, text *array, const void *item, size_t size) {
    text_append(array, item, size);
    compute_check_memory(p->cache->compute, !array->failed, "describing a program");
}

void program_begin(program *p, compiled_programs *cache) {
    program_free(p);
    p->cache = cache;
    program_include(p, "kernels/primitives/pass.cl");
}

void program_define(program *p, const char *name, uint64_t value) {
    text_printf(&p->defines, "#define %s %" PRIu64 "\n", name, value);
}

void program_include(program *p, const char *path) {
    append(p, path[strlen(path) - 1] == 'h' ? &p->headers : &p->sources, &path, sizeof path);
}

void program_bundle(program *p, const char *type, const char *variable) {
    append(p, &p->bundles, &(bundle){type, variable}, sizeof(bundle));
}

void program_bind_one(program *p, const char *place, binding row, const void *owner) {
    const bound_name name = {place ? place : "", row,
                             owner ? (const char *)owner + row.offset : NULL};
    append(p, &p->bound, &name, sizeof name);
}

void program_bind(program *p, const char *place, const binding *table, const void *owner) {
    for (; table->name; table++) {
        program_bind_one(p, place, *table, owner);
    }
}

void program_offer_hook(program *p, const char *name) {
    append(p, &p->hooks, &(hook){name, NULL}, sizeof(hook));
}

void program_hook(program *p, const char *name, const char *source, const char *function) {
    append(p, &p->hooks, &(hook){name, function}, sizeof(hook));
    program_include(p, source);
}

void program_add(program *p, const pass *const *passes) {
    for (; *passes; passes++) {
        append(p, &p->passes, &(added_pass){.pass = *passes}, sizeof(added_pass));
        if ((*passes)->source) {
            program_include(p, (*passes)->source);
        }
    }
}

// ---- Building and running

static void build(program *p, bool apart) {
    compute *c = p->cache->compute;
    text source = {0};
    description_write(p, apart, c->pool != NULL, &source);
    if (compute_check_memory(c, !source.failed, "writing a program")) {
        p->built[apart] =
            find_or_compile(p->cache, &source, apart ? p->lean_registers : p->registers);
    }
    if (p->built[apart]) {
        p->built[apart]->users++;
    }
    text_free(&source);
}

void program_build(program *p) {
    build(p, false);
    FOR_EACH_IN (const added_pass, added, p->passes) {
        if (is_built_apart(p, added->pass) && !p->built[true]) {
            build(p, true);
        }
    }
}

static compute_program *kernels_with(const program *p, const pass *which) {
    const cached_program *built = p->built[is_built_apart(p, which)];
    return built ? built->kernels : NULL;
}

static const added_pass *find_pass(program *p, const pass *which) {
    FOR_EACH_IN (const added_pass, added, p->passes) {
        if (added->pass == which && kernels_with(p, which)) {
            return added;
        }
    }
    compute_fail(p->cache->compute, CL_INVALID_KERNEL_NAME, "the pass %s is not in its program",
                 which->name);
    return NULL;
}

size_t program_group_limit(program *p, const pass *which, size_t wanted) {
    const added_pass *added = find_pass(p, which);
    return added
               ? compute_group_for(p->cache->compute, kernels_with(p, which), added->kernel, wanted)
               : wanted;
}

void program_run(program *p, const pass *which, compute_range range) {
    const added_pass *added = find_pass(p, which);
    p->items = (cl_uint)(range.first + range.items);
    if (added && p->cache->compute->pool) {
        tape_add(p->cache->compute, kernels_with(p, which), which, range,
                 (const compute_arg *)p->arguments.data + added->first_argument,
                 (const bool *)p->are_buffers.data + added->first_argument, added->argument_count);
    } else if (added) {
        compute_launch(p->cache->compute, kernels_with(p, which), added->kernel, range,
                       (const compute_arg *)p->arguments.data + added->first_argument,
                       added->argument_count);
    }
}

void program_free(program *p) {
    for (size_t i = 0; i < 2; i++) {
        if (p->built[i]) {
            p->built[i]->users--;
        }
    }
    text *arrays[] = {&p->defines, &p->headers, &p->sources,   &p->bound,      &p->bundles,
                      &p->hooks,   &p->passes,  &p->arguments, &p->are_buffers};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        text_free(arrays[i]);
    }
    *p = (program){0};
}
