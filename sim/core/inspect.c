#include "core/inspect.h"

#include "core/world.h"

#include <stdlib.h>

static const binding transfer_bindings[] = {
    BIND_NUMBER(transfer, u32, first),
    BIND_NUMBER(transfer, u32, count),
    BIND_NUMBER(transfer, u32, parts),
    BIND_NUMBER(transfer, u64, first_id),
    BIND_NUMBER(transfer, float, radius),
    BINDING(BINDING_STRUCT, transfer, pack_plan, INDEXED pack_plan, plan),
    BIND_STRUCT(transfer, field_edit, edit),
    BIND_BUFFER(transfer, uint, rows),
    BIND_BUFFER(transfer, uint, values),
    BIND_BUFFER(transfer, ulong, sums),
    BIND_BUFFER(transfer, uint, verdict),
    BIND_BUFFER(transfer, ulong, ids),
    {0},
};

#define SOURCE "kernels/core/inspect.cl"
static const pass import_records = {"import_records", SOURCE, .reads = "sorted capacity first",
                                    .writes = "state"};
static const pass export_records = {"export_records", SOURCE, .reads = "state capacity first",
                                    .writes = "sorted"};
static const pass order_by_id = {"order_by_id", SOURCE, .reads = "state capacity first count",
                                 .writes = "order"};
static const pass pack_fields = {"pack_fields", SOURCE, .reads = "state capacity shape rows plan",
                                 .writes = "values"};
static const pass hash_records = {"hash_records", SOURCE, .reads = "state capacity count parts",
                                  .writes = "sums"};
static const pass count_pairs = {"count_pairs", SOURCE, .reads = "world parts radius",
                                 .writes = "sums"};

void population_bind_transfer(const population *pop, program *p) {
    program_bind(p, NULL, transfer_bindings, &pop->transfer);
}

void population_add_inspection(population *pop) {
    population_bind_transfer(pop, &pop->program);
    PROGRAM_ADD(&pop->program, &import_records, &export_records, &order_by_id, &pack_fields,
                &hash_records, &count_pairs);
}

// ---- Fields

void population_pack(population *pop, const pack_plan *plan, cl_mem rows, cl_mem out) {
    pop->transfer = (transfer){.plan = *plan, .rows = rows, .values = out};
    population_launch(pop, &pack_fields, population_counts(pop)->count);
}

void population_pack_field(population *pop, size_t field_index, cl_mem rows, cl_mem out) {
    pack_plan plan = {0};
    layout_pack_field(&pop->layout, pop->world->scene, field_index, &plan);
    population_pack(pop, &plan, rows, out);
}

// The rows' own memory first holds their indices.
void population_read_run(population *pop, const pack_plan *plan, size_t first, size_t count,
                         void *rows) {
    compute *c = pop->world->compute;
    const size_t bytes = count * plan->words * sizeof(u32);
    if (bytes == 0) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        ((u32 *)rows)[i] = (u32)(first + i);
    }
    cl_mem packed = compute_buffer(c, bytes);
    compute_write(c, pop->grid.order, 0, rows, count * sizeof(u32));
    pop->transfer = (transfer){.plan = *plan, .rows = pop->grid.order, .values = packed};
    population_launch(pop, &pack_fields, count);
    compute_read(c, packed, 0, rows, bytes);
    compute_release(c, &packed);
}

// The grid's buffers hold nothing between steps, so they serve here.
static void sort_by_id(population *pop) {
    engine *e = pop->world->engine;
    pack_plan plan = {0};
    layout_pack_field(&pop->layout, pop->world->scene, ID_FIELD, &plan);
    plan.words = e->now.next_id >> 32 ? 2 : 1;
    population_pack(pop, &plan, NULL, pop->grid.sorted);
    if (compute_ok(&e->compute)) {
        engine_check(
            e, clprim_sort(e->primitives, &(clprim_sort_desc){
                                              .keys = pop->grid.sorted,
                                              .type = plan.words == 2 ? CLPRIM_U64 : CLPRIM_U32,
                                              .values_are_indices = true,
                                              .values_out = pop->grid.order,
                                              .count = population_counts(pop)->count,
                                          }));
    }
}

// The first particles get their ids kind by kind, so a kind's have no gap until some come or go.
cl_mem population_order_by_id(population *pop) {
    const step_clock *now = &pop->world->engine->now;
    const u32 count = population_counts(pop)->count;
    if (!pop->world->ranks && now->removed == 0 && (now->emitted == 0 || count == now->next_id)) {
        const u32 first = pop->kind == SHOAL_AGENTS ? now->population[SHOAL_FLUID].count : 0;
        pop->transfer = (transfer){.first = first, .count = count};
        population_launch(pop, &order_by_id, count);
    } else if (count > 0) {
        sort_by_id(pop);
    }
    return pop->grid.order;
}

// ---- Records

static size_t records_size(const population *pop, size_t count) {
    return count * pop->layout.words * sizeof(uint32_t);
}

void population_import_staged(population *pop, size_t first, size_t count) {
    pop->transfer.first = (u32)first;
    population_launch(pop, &import_records, count);
}

void population_import(population *pop, size_t first, size_t count, const uint32_t *records) {
    compute_write(pop->world->compute, pop->grid.sorted, 0, records, records_size(pop, count));
    population_import_staged(pop, first, count);
}

void population_export(population *pop, size_t first, size_t count, uint32_t *records) {
    pop->transfer.first = (u32)first;
    population_launch(pop, &export_records, count);
    compute_read(pop->world->compute, pop->grid.sorted, 0, records, records_size(pop, count));
}

// ---- Sums

void population_count_groups(population *pop, size_t field_index, uint32_t *sizes) {
    compute *c = pop->world->compute;
    const size_t count = population_counts(pop)->count,
                 groups = pop->world->scene->fields[field_index].groups[pop->kind];
    uint32_t *group_of = calloc(count + 1, sizeof *group_of);
    compute_check_memory(c, group_of, "counting the groups");
    population_pack_field(pop, field_index, NULL, pop->grid.sorted);
    compute_read(c, pop->grid.sorted, 0, group_of, count * sizeof *group_of);
    memset(sizes, 0, groups * sizeof *sizes);
    for (size_t i = 0; i < count && group_of; i++) {
        sizes[group_of[i] < groups ? group_of[i] : groups - 1]++;
    }
    free(group_of);
    for (size_t k = 0; k < groups; k++) {
        const int64_t size = ranks_reduce_one(world_ranks(pop->world), sizes[k], RANKS_SUM);
        sizes[k] = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
    }
}

// Runs a pass whose work-items each write one u64, and adds those up.
static uint64_t sum_of_parts(population *pop, const pass *which) {
    engine *e = pop->world->engine;
    const u32 count = population_counts(pop)->count;
    const u32 each = e->compute.traits.is_rusticl ? 1 : 64; // llvmpipe cuts long loops short
    const u32 parts = (count / each / e->tuning.group + 1) * e->tuning.group;
    cl_mem sums = compute_buffer(&e->compute, parts * sizeof(cl_ulong));
    pop->transfer = (transfer){
        .count = count, .parts = parts, .radius = (float)pop->needs.radius, .sums = sums};
    population_launch(pop, which, parts);
    cl_ulong sum = 0, *read = calloc(parts, sizeof *read);
    compute_check_memory(&e->compute, read, "adding up");
    compute_read(&e->compute, sums, 0, read, parts * sizeof *read);
    for (u32 i = 0; i < parts && read; i++) {
        sum += read[i];
    }
    free(read);
    compute_release(&e->compute, &sums);
    int64_t halves[2] = {(int64_t)(sum & UINT32_MAX), (int64_t)(sum >> 32)};
    if (world_ranks(pop->world)) {
        pop->world->ranks->reduce(halves, 2, RANKS_SUM);
    }
    return (uint64_t)halves[0] + ((uint64_t)halves[1] << 32);
}

uint64_t population_hash(population *pop) {
    return sum_of_parts(pop, &hash_records);
}

uint64_t population_pairs(population *pop) {
    return sum_of_parts(pop, &count_pairs);
}
