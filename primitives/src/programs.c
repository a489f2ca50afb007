#include "handle.h"

#include <stdlib.h>

extern const embedded_file clprim_kernels[];

// Everything that is compiled into a program.
typedef struct recipe {
    const char *const *files;
    clprim_type number, key;
    size_t element_size;
    unsigned op;
    tile_shape shape;
} recipe;

struct built_program {
    recipe wanted;
    program program;
    built_program *next;
};

#define FILES(...) ((const char *const[]){CL(common), __VA_ARGS__, NULL})
#define CL(name) "kernels/primitives/" #name ".cl"

// clang-format off
#define CPU_SUMS  CL(cpu/cache), CL(cpu/reduce), CL(cpu/scan)
#define PORTABLE  CL(portable/group), CL(gpu/tile)
#define NVIDIA    CL(nvidia/group), CL(gpu/tile), CL(nvidia/look_back)
#define GPU_SUMS  CL(gpu/reduce), CL(gpu/scan)
#define GPU_REST  CL(gpu/compact), CL(gpu/bounds), CL(elements)
#define DIGITS    CL(sort/keys), CL(sort/digits)
#define GPU_RADIX DIGITS, CL(gpu/radix), CL(gpu/radix_chunks)
#define PAIRS     CL(sort/keys), CL(sort/pairs)
#define BITONIC   PAIRS, CL(sort/network), CL(sort/bitonic)
#define GPU_BINS  PAIRS, CL(sort/counting), CL(repair/homes), CL(repair/send)
#define SAMPLE    PAIRS, CL(gpu/sample_sort), CL(repair/homes), CL(repair/settle)
#define ROSTER    CL(segments/offsets), CL(segments/roster)
#define SHORT     PAIRS, CL(sort/network), ROSTER, CL(segments/sort_short)
#define LONG      GPU_RADIX, ROSTER, CL(segments/sort_long)
#define RAGGED    CL(segments/offsets), CL(segments/sums)

// CPU drivers take long over each program, even a cached one, and compile a kernel only when it is
// launched. So there the common modules share one.
static const char *const cpu_common[] = {
    CL(common), CPU_SUMS, CL(cpu/compact), CL(cpu/bounds), CL(elements), DIGITS, CL(cpu/radix), NULL};

static const char *const *const module_files[][MODULE_COUNT] = {
    [CLPRIM_PATH_CPU] = {
        [MODULE_SUMS]    = FILES(CPU_SUMS),
        [MODULE_BASICS]  = cpu_common,
        [MODULE_RADIX]   = cpu_common,
        [MODULE_BITONIC] = FILES(BITONIC),
        [MODULE_BINS]    = FILES(PAIRS, CL(sort/counting)),
        [MODULE_SHORT_SEGMENTS] = FILES(CL(cpu/cache), DIGITS, CL(cpu/radix), CL(segments/offsets), CL(cpu/segment_sort)),
        [MODULE_HISTOGRAM]      = FILES(CL(histogram)),
        [MODULE_RAGGED_SUM]     = FILES(RAGGED, CL(cpu/segment_sums)),
    },
    [CLPRIM_PATH_PORTABLE] = {
        [MODULE_SUMS]    = FILES(PORTABLE, GPU_SUMS),
        [MODULE_BASICS]  = FILES(PORTABLE, GPU_SUMS, GPU_REST),
        [MODULE_RADIX]   = FILES(PORTABLE, GPU_RADIX),
        [MODULE_BITONIC] = FILES(BITONIC),
        [MODULE_BINS]    = FILES(PORTABLE, GPU_BINS),
        [MODULE_SAMPLE]  = FILES(PORTABLE, SAMPLE),
        [MODULE_SHORT_SEGMENTS] = FILES(SHORT),
        [MODULE_LONG_SEGMENTS]  = FILES(PORTABLE, LONG),
        [MODULE_HISTOGRAM]      = FILES(CL(histogram)),
        [MODULE_RAGGED_SUM]     = FILES(PORTABLE, CL(portable/segmented), RAGGED, CL(gpu/segment_sums)),
    },
    [CLPRIM_PATH_NVIDIA] = {
        [MODULE_SUMS]    = FILES(NVIDIA, GPU_SUMS),
        [MODULE_BASICS]  = FILES(NVIDIA, GPU_SUMS, GPU_REST),
        [MODULE_RADIX]   = FILES(NVIDIA, GPU_RADIX, CL(nvidia/onesweep)),
        [MODULE_BITONIC] = FILES(BITONIC),
        [MODULE_BINS]    = FILES(NVIDIA, GPU_BINS),
        [MODULE_SAMPLE]  = FILES(NVIDIA, SAMPLE),
        [MODULE_SHORT_SEGMENTS] = FILES(SHORT),
        [MODULE_LONG_SEGMENTS]  = FILES(NVIDIA, LONG),
        [MODULE_HISTOGRAM]      = FILES(CL(histogram)),
        [MODULE_RAGGED_SUM]     = FILES(NVIDIA, CL(nvidia/segmented), RAGGED, CL(gpu/segment_sums)),
    },
};
// clang-format on

static const struct {
    const char *name, *bits, *lowest, *highest;
    bool is_signed, is_float;
} types[] = {
    [CLPRIM_U32] = {"uint", "uint", "0u", "UINT_MAX", false, false},
    [CLPRIM_I32] = {"int", "uint", "INT_MIN", "INT_MAX", true, false},
    [CLPRIM_F32] = {"float", "uint", "(-INFINITY)", "INFINITY", true, true},
    [CLPRIM_U64] = {"ulong", "ulong", "0ul", "ULONG_MAX", false, false},
    [CLPRIM_F64] = {"double", "ulong", "(-(double)INFINITY)", "((double)INFINITY)", true, true},
    [CLPRIM_I64] = {"long", "ulong", "LONG_MIN", "LONG_MAX", true, false},
};

// Elements move as the widest words that divide them.
static size_t word_size(size_t element_size) {
    return smaller(element_size & -element_size, 8);
}

static recipe recipe_for(clprim_path path, const tuning *t, module wanted, clprim_type type,
                         size_t element_size) {
    const bool wide = type_size(type) == 8;
    recipe r = {.element_size = element_size};
    if (wanted == MODULE_RADIX || wanted == MODULE_SHORT_RADIX) {
        r.key = type;
        r.shape = wanted == MODULE_SHORT_RADIX && t->long_radix_from
                      ? t->short_radix
                      : t->radix[wide || word_size(element_size) == 8];
        wanted = MODULE_RADIX;
    } else if (wanted == MODULE_SHORT_SEGMENTS || wanted == MODULE_LONG_SEGMENTS) {
        r.key = type;
        r.shape = wanted == MODULE_SHORT_SEGMENTS
                      ? t->short_segments[wide]
                      : t->long_segments[wide || word_size(element_size) == 8];
    } else if (wanted >= MODULE_HISTOGRAM) {
        r.number = type;
        r.key = wanted == MODULE_HISTOGRAM ? type : CLPRIM_U32;
        r.shape = t->ragged[wide];
        r.op = wanted > MODULE_RAGGED_SUM ? wanted - MODULE_RAGGED_SUM : 0;
        wanted -= r.op;
    } else if (wanted != MODULE_SUMS && wanted != MODULE_BASICS) {
        r.key = type;
        r.shape = wanted == MODULE_BITONIC ? t->bitonic[wide]
                  : wanted == MODULE_BINS  ? t->bins
                                           : t->sample;
    } else {
        r.number = type;
        r.shape = t->scan[wide];
        wanted = type == CLPRIM_U32 ? MODULE_BASICS : wanted;
    }
    r.files = module_files[path][wanted];
    return r;
}

static bool same_recipe(const recipe *a, const recipe *b) {
    return a->files == b->files && a->number == b->number && a->key == b->key && a->op == b->op &&
           a->element_size == b->element_size && a->shape.group == b->shape.group &&
           a->shape.items == b->shape.items && a->shape.registers == b->shape.registers;
}

static void define(text *preamble, const char *name, size_t value) {
    text_printf(preamble, "#define %s %zu\n", name, value);
}

// common.cl says what these mean.
static text preamble_for(const clprim *p, const recipe *r) {
    static const char *const words[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    text t = {0};
    text_printf(&t, "#define NUMBER %s\n#define LOWEST %s\n#define HIGHEST %s\n",
                types[r->number].name, types[r->number].lowest, types[r->number].highest);
    text_printf(&t, "#define KEY %s\n#define WORD %s\n", types[r->key].bits,
                words[word_size(r->element_size)]);
    define(&t, "NUMBER_BITS", 8 * type_size(r->number));
    define(&t, "NUMBER_IS_FLOAT", types[r->number].is_float);
    define(&t, "KEY_BITS", 8 * type_size(r->key));
    define(&t, "KEY_IS_SIGNED", types[r->key].is_signed);
    define(&t, "KEY_IS_FLOAT", types[r->key].is_float);
    define(&t, "WORDS", r->element_size / word_size(r->element_size));
    define(&t, "OP", r->op);
    define(&t, "GROUP", r->shape.group);
    define(&t, "ITEMS", r->shape.items);
    define(&t, "REGISTERS", r->shape.registers);
    define(&t, "BOUNDS_ITEMS", p->tuning.bounds_items);
    define(&t, "DIGIT_BITS", p->tuning.digit_bits);
    define(&t, "ON_CPU", p->c.traits.is_cpu);
    return t;
}

static compute_program *build(clprim *p, const recipe *r) {
    text preamble = preamble_for(p, r);
    text options = {0};
    text_printf(&options, "-w"); // some drivers print their warnings
    if (r->shape.registers) {
        text_printf(&options, " -cl-nv-maxrregcount=%u", r->shape.registers);
    }
    if (preamble.failed || options.failed) {
        compute_check(&p->c, CL_OUT_OF_HOST_MEMORY, "creating a program");
    }
    const compute_program_desc desc = {.preamble = preamble.data,
                                       .table = clprim_kernels,
                                       .files = r->files,
                                       .options = options.data};
    compute_program *kernels = compute_build(&p->c, &desc);
    text_free(&preamble);
    text_free(&options);
    return kernels;
}

// A kernel's limit on its work-group is known only once it is compiled. Where that is too low, the
// program is made again as for a device with that limit. NVIDIA's kernels need their full groups.
static program build_to_fit(clprim *p, module wanted, clprim_type type, size_t element_size) {
    compute_traits traits = p->c.traits;
    clprim_path path = p->path;
    for (tuning t = p->tuning;; t = tuning_for(path, &traits)) {
        const recipe r = recipe_for(path, &t, wanted, type, element_size);
        const program made = {build(p, &r), r.shape, t.look_back};
        if (!made.kernels || r.shape.group == 1) {
            return made;
        }
        traits.max_group = compute_group_limit(&p->c, made.kernels);
        if (traits.max_group >= r.shape.group && compute_ok(&p->c)) {
            return made;
        }
        compute_program_destroy(made.kernels);
        path = path == CLPRIM_PATH_NVIDIA ? CLPRIM_PATH_PORTABLE : path;
    }
}

program program_for(clprim *p, module wanted, clprim_type type, size_t element_size) {
    const recipe r = recipe_for(p->path, &p->tuning, wanted, type, element_size);
    for (const built_program *built = p->programs; built; built = built->next) {
        if (same_recipe(&built->wanted, &r)) {
            return built->program;
        }
    }
    built_program *built = malloc(sizeof *built);
    compute_check_memory(&p->c, built, "creating a program");
    const program made = build_to_fit(p, wanted, type, element_size);
    if (built && made.kernels) {
        *built = (built_program){r, made, p->programs};
        p->programs = built;
    } else {
        free(built);
    }
    return made;
}

void programs_destroy(built_program *list) {
    while (list) {
        built_program *next = list->next;
        compute_program_destroy(list->program.kernels);
        free(list);
        list = next;
    }
}
