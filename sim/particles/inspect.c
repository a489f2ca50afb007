#include "particles/inspect.h"

#include "kernels/particles/pack.h"

static void plan_words(pack_plan *plan, unsigned source, unsigned count, uint32_t mask) {
    for (unsigned i = 0; i < count; i++, plan->words++) {
        if (plan->words < PACK_MAX_WORDS) {
            plan->source[plan->words] = source + i;
            plan->mask[plan->words] = mask;
        }
    }
}

static void plan_scalar(pack_plan *plan, const layout *l, shoal_field field) {
    for (const scalar_field *scalar = l->scalars; scalar->name; scalar++) {
        if (scalar->shown_bits && scalar->shown_as == field) {
            plan_words(plan, FIRST_SCALAR_WORD + (unsigned)(scalar - l->scalars), 1,
                       scalar->shown_bits);
            return;
        }
    }
    plan_words(plan, PACK_ZERO, 1, 0);
}

static bool plan_field(pack_plan *plan, const layout *l, shoal_field field) {
    switch (field) {
    case SHOAL_POSITION:
        plan_words(plan, POSITION_WORD, 3, UINT32_MAX);
        return true;
    case SHOAL_VELOCITY:
        plan_words(plan, VELOCITY_WORD, 3, UINT32_MAX);
        return true;
    case SHOAL_ID:
        plan_words(plan, l->id_word, 1, UINT32_MAX);
        plan_words(plan, l->long_ids ? l->id_word + 1 : PACK_ZERO, 1, UINT32_MAX);
        return true;
    case SHOAL_CELL:
        plan_words(plan, PACK_CELL, 1, UINT32_MAX);
        return true;
    case SHOAL_DENSITY:
    case SHOAL_PRESSURE:
    case SHOAL_FLOCK:
        plan_scalar(plan, l, field);
        return true;
    }
    return false;
}

// The first particles get their ids kind by kind, so a kind's have no gap until some come or go.
static void plan_order_of_ids(pack_plan *plan, const population *pop) {
    const step_clock *now = &pop->engine->now;
    if (now->removed == 0 && (now->emitted == 0 || population_census(pop)->count == now->next_id)) {
        plan->id_word = pop->layout.id_word;
        plan->first_id = pop->kind == SHOAL_AGENTS ? now->population[SHOAL_FLUID].count : 0;
    }
}

shoal_status population_pack(population *pop, const shoal_field *fields, size_t field_count,
                             bool by_id, cl_mem out, shoal_error *error) {
    pack_plan plan = {.id_word = PACK_ZERO};
    if (by_id) {
        plan_order_of_ids(&plan, pop);
    }
    for (size_t i = 0; i < field_count; i++) {
        if (!plan_field(&plan, &pop->layout, fields[i]) || plan.words > PACK_MAX_WORDS) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "shoal_pack: field %zu is unknown, or makes more than %d words", i,
                        PACK_MAX_WORDS);
        }
    }
    const size_t count = population_census(pop)->count;
    const size_t needed = count * plan.words * sizeof(cl_uint);
    size_t held = 0;
    if (out) {
        clGetMemObjectInfo(out, CL_MEM_SIZE, sizeof held, &held, NULL);
    }
    if (held < needed) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "shoal_pack: the buffer holds %zu bytes of the %zu needed", held, needed);
    }
    LAUNCH_OVER(pop, count, "pack_fields", ARG_U32(count), ARG(plan), ARG(out));
    return engine_status(pop->engine, error);
}

// Runs a kernel whose work-items each write one u64, and adds those up.
static uint64_t sum_of_parts(population *pop, const char *kernel, compute_arg extra) {
    engine *e = pop->engine;
    const size_t count = population_census(pop)->count;
    const size_t each = e->compute.traits.is_rusticl ? 1 : 64; // llvmpipe cuts long loops short
    const size_t parts = (count / each / e->tuning.group + 1) * e->tuning.group;
    cl_mem sums = compute_buffer(&e->compute, (parts + 1) * sizeof(cl_ulong));
    LAUNCH_OVER(pop, parts, kernel, ARG_U32(parts), ARG(sums), extra);
    cl_ulong sum = 0;
    if (compute_ok(&e->compute)) {
        engine_check(e, clprim_reduce(e->primitives, &(clprim_reduce_desc){.in = sums,
                                                                           .out = sums,
                                                                           .out_offset = parts,
                                                                           .count = parts,
                                                                           .type = CLPRIM_U64}));
    }
    compute_read(&e->compute, sums, parts * sizeof sum, &sum, sizeof sum);
    compute_release(&e->compute, &sums);
    return sum;
}

uint64_t population_hash(population *pop) {
    return sum_of_parts(pop, "hash_records", ARG_U32(population_census(pop)->count));
}

uint64_t population_pairs(population *pop) {
    return sum_of_parts(pop, "count_pairs", ARG_F32(pop->radius));
}
