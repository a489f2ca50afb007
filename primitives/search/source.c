// The source for a caller's own kernels: the grid's own files, with their names kept out of the
// caller's way. Each name that they declare is saved as a macro before them, renamed unless it is
// one of their macros, and restored after them.
#include "compute/description.h"
#include "search/state.h"

#include <ctype.h>

typedef struct name {
    const char *start;
    int length;
    bool is_macro;
} name;

static bool begins(const char *at, const char *prefix) {
    return strncmp(at, prefix, strlen(prefix)) == 0;
}

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static name name_before(const char *line, const char *ends) {
    const char *end = line + strcspn(line, ends);
    end -= end[-1] == ' ';
    const char *start = end;
    while (is_in_name(start[-1])) {
        start--;
    }
    return (name){start, (int)(end - start), false};
}

static name name_after(const char *line, const char *prefix) {
    name found = {line + strlen(prefix), 0, *prefix == '#'};
    while (is_in_name(found.start[found.length])) {
        found.length++;
    }
    return found;
}

// What a line declares, going by how this project's kernels are formatted.
static name declared_on(const char *line) {
    return begins(line, "#define ")    ? name_after(line, "#define ")
           : begins(line, "INLINE ")   ? name_before(line, "(\n")
           : begins(line, "constant ") ? name_before(line, "[=\n")
           : begins(line, "typedef ")  ? name_before(line, "{;\n")
                                       : (name){line, 0, false};
}

// The host's side of a shared header declares OpenCL's vector types.
static bool is_kept(name n) {
    return n.length == 0 || begins(n.start, "clprim_") || begins(n.start, "CLPRIM_") ||
           begins(n.start, "__") || begins(n.start, "float") || begins(n.start, "int");
}

static void add_name(text *names, name n) {
    FOR_EACH_IN (name, known, *names) {
        if (known->length == n.length && memcmp(known->start, n.start, (size_t)n.length) == 0) {
            known->is_macro |= n.is_macro;
            return;
        }
    }
    if (!is_kept(n)) {
        text_append(names, &n, sizeof n);
    }
}

static void add_enumerators(text *names, const char *line) {
    for (const char *at = line + strlen("enum {"); *at != '}'; at += strcspn(at, ",}")) {
        at += strspn(at, ", \n");
        add_name(names, name_after(at, ""));
    }
}

static void hide_names(text *out, const char *source) {
    text names = {0};
    for (const char *line = source; (line = strchr(line, '\n')) != NULL;) {
        add_name(&names, declared_on(++line));
        if (begins(line, "enum {")) {
            add_enumerators(&names, line);
        }
    }
    text_printf(out, "#pragma clang diagnostic push\n");
    FOR_EACH_IN (const name, n, names) {
        text_printf(out, "#pragma push_macro(\"%.*s\")\n#undef %.*s\n", n->length, n->start,
                    n->length, n->start);
        if (!n->is_macro) {
            text_printf(out, "#define %.*s clprim_own_%.*s\n", n->length, n->start, n->length,
                        n->start);
        }
    }
    text_printf(out, "%s\n", source);
    FOR_EACH_IN (const name, n, names) {
        text_printf(out, "#undef %.*s\n#pragma pop_macro(\"%.*s\")\n", n->length, n->start,
                    n->length, n->start);
    }
    text_printf(out, "#pragma clang diagnostic pop\n#line 1 \"<source>\"\n");
    out->failed |= names.failed;
    text_free(&names);
}

static void write_source(clprim_grid *g) {
    const compute_traits *traits = &g->is.compute.traits;
    neighbour_grid plain = g->cells; // a work-item takes one neighbour at a time
    plain.tuning.lanes = 1;
    plain.prefilters = false;
    program p = {0};
    describe_records(g, &p);
    program_define(&p, traits->is_oclgrind ? "ON_OCLGRIND" : "ON_HARDWARE", 1);
    grid_describe(&plain, &p);
    program_include(&p, "kernels/primitives/search/own_kernel.cl");
    text joined = {0};
    description_write(&p, false, false, &joined);
    text_free(&g->source);
    if (!joined.failed) {
        hide_names(&g->source, joined.data);
    }
    if (joined.failed || g->source.failed) {
        compute_check(&g->is.compute, CL_OUT_OF_HOST_MEMORY, "writing the source");
        text_free(&g->source);
    }
    text_free(&joined);
    program_free(&p);
}

const char *search_source(clprim_grid *g) {
    const variant wanted = variant_of_cells(g);
    if (!g->source.data || memcmp(&g->source_is_for, &wanted, sizeof wanted) != 0) {
        write_source(g);
        g->source_is_for = wanted;
    }
    return g->source.data;
}

void search_set_arguments(clprim_grid *g, clprim *p, cl_kernel kernel, cl_uint first) {
    g->cells.primitives = p;
    kd_tree tree = {0};
    if (cells_are_crowded(g)) {
        build_tree(g);
        tree = g->tree;
    }
    const compute_arg arguments[CLPRIM_GRID_ARGUMENTS] = {
        ARG(g->cells.shape), ARG(g->space),    ARG(g->cells.cell_start), ARG(g->cells.sorted),
        ARG(tree.nodes),     ARG(tree.leaves), ARG(tree.first_leaf)};
    for (cl_uint i = 0; i < CLPRIM_GRID_ARGUMENTS; i++) {
        if (clSetKernelArg(kernel, first + i, arguments[i].size, arguments[i].value) !=
            CL_SUCCESS) {
            compute_fail(&g->is.compute, CLPRIM_INVALID_ARGUMENT,
                         "the kernel's parameters from number %u on are not a CLPRIM_GRID", first);
        }
    }
}
