#include "compute/description.h"

#include "compute/tape.h"

#include <stdio.h>

static void fail(const program *p, const char *subject, const char *fault, const char *name,
                 size_t length) {
    compute_fail(p->cache->compute, CL_INVALID_VALUE, "%s %s '%.*s'", subject, fault, (int)length,
                 name);
}

static bool is_word(const char *word, const char *start, size_t length) {
    return strncmp(word, start, length) == 0 && !word[length];
}

// ---- Signatures

// The three lists that PASS_WHERE needs, and the statements that fill the bundles.
typedef struct signature {
    text kernel_parameters, bundles, parameters, arguments;
    // For a merged kernel: the statements that take its arguments from a row of the table.
    text loads;
    size_t row_bytes;
} signature;

static bool is_buffer(const binding *row) {
    return row->kind == BINDING_BUFFER || row->kind == BINDING_SUMS;
}

// No pointer is `restrict`, with which NVIDIA's compiler loads early and takes more registers.
static void declare(text *to, const binding *row, bool written) {
    if (is_buffer(row)) {
        text_printf(to, "global %s%s *", written || row->kind == BINDING_SUMS ? "" : "const ",
                    row->type);
    } else {
        text_printf(to, "%s ", row->type);
    }
}

static void add_argument(program *p, added_pass *added, compute_arg argument, bool is_a_buffer) {
    text_append(&p->arguments, &argument, sizeof argument);
    text_append(&p->are_buffers, &is_a_buffer, sizeof is_a_buffer);
    added->argument_count++;
}

static void add_load(signature *s, const binding *row, bool written, size_t number) {
    const size_t place =
        tape_next_place(&s->row_bytes, is_buffer(row) ? sizeof(cl_ulong) : row->size);
    declare(&s->loads, row, written);
    text_printf(&s->loads, "%s_%zu = %s_IN_ROW(%s, %zu); ", row->name, number,
                is_buffer(row) ? "BUFFER" : "VALUE", row->type, place);
}

// Makes it the kernel's next argument. Returns the parameter's number.
static size_t take(program *p, added_pass *added, signature *s, const bound_name *name,
                   bool written) {
    const size_t number = added->argument_count;
    add_argument(p, added, (compute_arg){name->row.size, name->address}, is_buffer(&name->row));
    declare(&s->kernel_parameters, &name->row, written);
    text_printf(&s->kernel_parameters, "%s_%zu, ", name->row.name, number);
    add_load(s, &name->row, written, number);
    return number;
}

static void take_name(program *p, added_pass *added, signature *s, const bound_name *name,
                      bool written) {
    const binding *row = &name->row;
    text_printf(&s->parameters, ", ");
    if (row->kind == BINDING_STRUCT) {
        text_printf(&s->parameters, "const %s *%s", row->type, row->name);
    } else {
        declare(&s->parameters, row, written);
        text_printf(&s->parameters, "%s", row->name);
    }
    if (name->address) {
        text_printf(&s->arguments, ", %s%s_%zu", row->kind == BINDING_STRUCT ? "&" : "", row->name,
                    take(p, added, s, name, written));
    } else {
        text_printf(&s->arguments, ", 0");
    }
}

static void take_bundle(program *p, added_pass *added, signature *s, const bundle *b) {
    const size_t length = strlen(b->type);
    text_printf(&s->bundles, "const %s %s_ = {", b->type, b->variable);
    FOR_EACH_IN (const bound_name, name, p->bound) {
        if (name->address && is_word(b->type, name->place, strcspn(name->place, "."))) {
            text_printf(&s->bundles, "%s.%s = %s_%zu, ", name->place + length, name->row.name,
                        name->row.name, take(p, added, s, name, false));
        }
    }
    text_printf(&s->bundles, "}; ");
    text_printf(&s->parameters, ", const %s *%s", b->type, b->variable);
    text_printf(&s->arguments, ", &%s_", b->variable);
}

static void take_word(program *p, added_pass *added, signature *s, const char *word, size_t length,
                      bool written) {
    size_t meanings = 0;
    FOR_EACH_IN (const bundle, b, p->bundles) {
        if (!written && is_word(b->type, word, length) && meanings++ == 0) {
            take_bundle(p, added, s, b);
        }
    }
    FOR_EACH_IN (const bound_name, name, p->bound) {
        if (!*name->place && (!written || is_buffer(&name->row)) &&
            is_word(name->row.name, word, length) && meanings++ == 0) {
            take_name(p, added, s, name, written);
        }
    }
    if (meanings != 1) {
        fail(p, added->pass->name,
             meanings  ? "finds two bindings named"
             : written ? "finds no buffer named"
                       : "finds no binding named",
             word, length);
    }
}

static void take_words(program *p, added_pass *added, signature *s, const char *words,
                       bool written) {
    for (size_t length = 0; words && *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        take_word(p, added, s, words, length, written);
    }
}

static void define_list(text *source, const char *list, const char *name, text *content) {
    text_printf(source, "#define PASS_%s_%s %s\n", list, name, content->data ? content->data : "");
    source->failed |= content->failed;
    text_free(content);
}

static void merge(signature *s) {
    const size_t items_at = tape_next_place(&s->row_bytes, sizeof(cl_uint));
    text start = {0};
    text_printf(&start, "FIND_ROW(%zu) %s items = VALUE_IN_ROW(uint, %zu); %s",
                tape_row_size(s->row_bytes), s->loads.data ? s->loads.data : "", items_at,
                s->bundles.data ? s->bundles.data : "");
    start.failed |= s->loads.failed || s->bundles.failed;
    text_free(&s->bundles);
    s->bundles = start;
    s->kernel_parameters.length = 0;
    text_printf(&s->kernel_parameters, "MERGED_PARAMETERS");
}

static void define_pass(program *p, added_pass *added, bool merged, text *source) {
    const char *name = added->pass->name;
    signature s = {0};
    snprintf(added->kernel, sizeof added->kernel, "pass_%s", name);
    added->first_argument = p->arguments.length / sizeof(compute_arg);
    added->argument_count = 0;
    take_words(p, added, &s, added->pass->reads, false);
    take_words(p, added, &s, added->pass->writes, true);
    add_argument(p, added, ARG(p->items), false);
    if (merged) {
        merge(&s);
    }
    text_free(&s.loads);
    define_list(source, "KERNEL_PARAMETERS", name, &s.kernel_parameters);
    define_list(source, "BUNDLES", name, &s.bundles);
    define_list(source, "PARAMETERS", name, &s.parameters);
    define_list(source, "ARGUMENTS", name, &s.arguments);
}

static void define_members(const program *p, const bundle *b, text *source) {
    text_printf(source, "#define MEMBERS_OF_%s", b->type);
    FOR_EACH_IN (const bound_name, name, p->bound) {
        if (strcmp(name->place, b->type) == 0) {
            text_printf(source, " ");
            declare(source, &name->row, false);
            text_printf(source, "%s;", name->row.name);
        }
    }
    text_printf(source, "\n");
}

// ---- Hooks

static void define_hook(const program *p, const hook *h, text *source) {
    bool offered = false;
    if (!h->function) {
        text_printf(source, "#define HOOK_%s(X)", h->name);
    }
    FOR_EACH_IN (const hook, other, p->hooks) {
        const bool same = strcmp(other->name, h->name) == 0;
        offered |= same && !other->function;
        if (same && other->function && !h->function) {
            text_printf(source, " X(%s)", other->function);
        }
    }
    text_printf(source, "\n");
    if (!offered) {
        fail(p, h->function, "finds no hook named", h->name, strlen(h->name));
    }
}

// ---- Files

static const char directive[] = "#include \"";

// The next one from `at` on that begins a line of `file`, or NULL.
static char *find_include(const char *file, const char *at) {
    char *found = strstr(at, directive);
    return !found || found == file || found[-1] == '\n' ? found : find_include(file, found + 1);
}

// `joined` lists the files that the source has already.
static void join_file(const program *p, const char *path, size_t length, text *joined,
                      text *source) {
    const embedded_file *file = p->cache->files;
    while (file->path && !is_word(file->path, path, length)) {
        file++;
    }
    if (!file->path) {
        fail(p, "this build", "embeds no file", path, length);
        return;
    }
    FOR_EACH_IN (const embedded_file *const, earlier, *joined) {
        if (*earlier == file) {
            return;
        }
    }
    text_append(joined, &file, sizeof file);
    for (const char *at = file->data; !joined->failed && (at = find_include(file->data, at));) {
        at += strlen(directive);
        join_file(p, at, strcspn(at, "\""), joined, source);
    }
    const size_t start = source->length;
    compute_append_file(source, file);
    for (char *at = source->data + start;
         !source->failed && (at = find_include(source->data, at));) {
        at[0] = at[1] = '/';
    }
}

// Writing what a pass only reads, by way of a helper, is a mere warning in C. All other warnings
// are off, because some drivers print them to the program's stderr.
static const char diagnostics[] =
    "#pragma clang diagnostic ignored \"-Weverything\"\n"
    "#pragma clang diagnostic error \"-Wincompatible-pointer-types-discards-qualifiers\"\n";

static const char merged_path[] = "kernels/primitives/merged.cl";

bool is_built_apart(const program *p, const pass *which) {
    return which->is_lean && p->lean_registers && p->cache->compute->traits.is_nvidia;
}

void description_write(program *p, bool apart, bool merged, text *source) {
    text_printf(source, "%s%s", diagnostics,
                p->cache->unfused ? "#pragma OPENCL FP_CONTRACT OFF\n" : "");
    text_append(source, p->defines.data, p->defines.length);
    FOR_EACH_IN (const bundle, b, p->bundles) {
        define_members(p, b, source);
    }
    FOR_EACH_IN (const hook, h, p->hooks) {
        define_hook(p, h, source);
    }
    p->arguments.length = p->are_buffers.length = 0;
    FOR_EACH_IN (added_pass, added, p->passes) {
        define_pass(p, added, merged, source);
        text_printf(source, "#define PASS_IS_BUILT_%s %d\n", added->pass->name,
                    is_built_apart(p, added->pass) == apart);
    }
    text joined = {0};
    if (merged) {
        join_file(p, merged_path, strlen(merged_path), &joined, source);
    }
    const text *lists[] = {&p->headers, &p->sources};
    for (size_t i = 0; i < 2; i++) {
        FOR_EACH_IN (const char *const, path, *lists[i]) {
            join_file(p, *path, strlen(*path), &joined, source);
        }
    }
    if (p->last) {
        compute_append_file(source, p->last);
    }
    source->failed |=
        joined.failed || p->defines.failed || p->arguments.failed || p->are_buffers.failed;
    text_free(&joined);
}
