// Reading, writing, adding and removing particles in bulk.
#include "core/edits.h"
#include "core/inspect.h"
#include "input/limits.h"
#include "ordering.h"
#include "simulation/simulation.h"

#include <inttypes.h>
#include <stdlib.h>

static shoal_status find_population(const shoal_sim *sim, shoal_kind kind, population **pop,
                                    shoal_error *error) {
    if (kind != SHOAL_FLUID && kind != SHOAL_AGENTS) {
        return FAIL(error, SHOAL_BAD_INPUT, "%d is no kind of particle", (int)kind);
    }
    *pop = &sim->world->populations[kind];
    return (*pop)->model ? SHOAL_OK
                         : FAIL(error, SHOAL_BAD_INPUT, "%s has no %s", sim->scene->name,
                                kind == SHOAL_FLUID ? "fluid" : "flocks");
}

// The grid is planned anew whenever the count has doubled.
shoal_status particles_edited(population *pop, shoal_error *error) {
    const uint64_t count = world_share_of(pop->world, population_total(pop));
    const bool outgrown = count > 2 * pop->planned_count;
    pop->recount = true;
    if (pop->edited && !outgrown) {
        return engine_status(pop->world->engine, error);
    }
    pop->edited = true;
    pop->planned_count = outgrown ? count : pop->planned_count;
    return world_configure(pop->world, error);
}

// ---- The caller's arrays

typedef struct batch {
    population *pop;
    size_t count; // particles
    const shoal_array *arrays;
    size_t array_count;
    field_values values[MAX_FIELDS]; // for each array: the caller's buffer, or one of ours
} batch;

static bool holds(const compute *c, cl_mem buffer, size_t bytes) {
    cl_context context = NULL;
    clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL);
    return context == c->context && compute_size_of(buffer) >= bytes;
}

static shoal_status check_array(const batch *b, const shoal_array *array, size_t *index,
                                shoal_error *error) {
    const world *w = b->pop->world;
    *index = array->field ? scene_find_field(w->scene, array->field) : NO_FIELD;
    if (*index == NO_FIELD || !(w->scene->fields[*index].info.kinds >> b->pop->kind & 1)) {
        return FAIL(error, SHOAL_BAD_INPUT, "there is no field '%.100s' of the %s, only %s",
                    array->field ? array->field : "", b->pop->type->name,
                    scene_field_names(w->scene, 1U << b->pop->kind).text);
    }
    const size_t each = field_bytes(&w->scene->fields[*index]);
    if (array->bytes != b->count * each) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s: %zu particles of %zu bytes need %zu, not %zu",
                    array->field, b->count, each, b->count * each, array->bytes);
    }
    if (array->bytes > 0 &&
        (array->data ? array->buffer != NULL
                     : !array->buffer || !holds(w->compute, array->buffer, array->bytes))) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s needs either data, or a buffer of the queue's context that holds %zu bytes",
                    array->field, array->bytes);
    }
    return SHOAL_OK;
}

static shoal_status check_arrays(batch *b, shoal_error *error) {
    for (size_t i = 0; i < b->array_count; i++) {
        size_t index = NO_FIELD;
        TRY(check_array(b, &b->arrays[i], &index, error));
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (b->values[earlier].field == index) {
                return FAIL(error, SHOAL_BAD_INPUT, "%s is given twice", b->arrays[i].field);
            }
        }
        b->values[i] = (field_values){index, b->arrays[i].buffer};
    }
    return SHOAL_OK;
}

static shoal_status reject_entry(const batch *b, size_t i, size_t particle, shoal_error *error) {
    const shoal_scene *scene = b->pop->world->scene;
    const field *f = &scene->fields[b->values[i].field].is;
    if (f->groups > 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s: entry %zu is not below %" PRIu32,
                    b->arrays[i].field, particle, layout_groups(scene, b->pop->kind));
    }
    float vector[3] = {0};
    if (f->flags & FIELD_VECTOR && scene->dimensions == 2) {
        compute_read(b->pop->world->compute, b->values[i].values, particle * sizeof vector, vector,
                     sizeof vector);
    }
    if (isfinite(vector[2]) && vector[2] != 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s: entry %zu has a z, but the scene is 2-D",
                    b->arrays[i].field, particle);
    }
    return FAIL(error, SHOAL_BAD_INPUT, "%s: entry %zu is not a finite number %s 1e18",
                b->arrays[i].field, particle,
                f->flags & FIELD_POSITIVE ? "above 0 and below" : "within");
}

// Brings every array to the device, and checks its values there.
static shoal_status take_values(batch *b, shoal_error *error) {
    const world *w = b->pop->world;
    TRY(check_arrays(b, error));
    for (size_t i = 0; i < b->array_count; i++) {
        if (b->values[i].field == ID_FIELD) {
            return FAIL(error, SHOAL_BAD_INPUT, "ids are Shoal's to give, and cannot be written");
        }
        if (b->count > 0 && b->arrays[i].data) {
            b->values[i].values = compute_upload(w->compute, b->arrays[i].data, b->arrays[i].bytes);
        }
        const size_t bad =
            b->count > 0 ? population_check_values(b->pop, b->values[i], b->count) : 0;
        TRY(engine_status(w->engine, error));
        TRY(bad < b->count ? reject_entry(b, i, bad, error) : SHOAL_OK);
    }
    return SHOAL_OK;
}

static shoal_status finish(batch *b, shoal_status status, shoal_error *error) {
    compute *c = b->pop->world->compute;
    compute_finish(c);
    for (size_t i = 0; i < b->array_count && i < MAX_FIELDS; i++) {
        if (b->values[i].values != b->arrays[i].buffer) {
            compute_release(c, &b->values[i].values);
        }
    }
    return status == SHOAL_OK ? engine_status(b->pop->world->engine, error) : status;
}

// ---- The calls

shoal_status shoal_read(shoal_sim *sim, shoal_kind kind, const shoal_array *arrays,
                        size_t array_count, shoal_error *error) {
    NEEDS_WORKING(sim, arrays || array_count == 0, error);
    batch b = {.arrays = arrays, .array_count = array_count};
    TRY(find_population(sim, kind, &b.pop, error));
    b.count = population_counts(b.pop)->count;
    TRY(check_arrays(&b, error));
    compute *c = &sim->engine.compute;
    cl_mem rows = population_order_by_id(b.pop);
    for (size_t i = 0; i < array_count && b.count > 0; i++) {
        // The grid's records are idle between steps, and have room for any field.
        cl_mem out = arrays[i].data ? b.pop->grid.sorted : arrays[i].buffer;
        population_pack_field(b.pop, b.values[i].field, rows, out);
        compute_read(c, out, 0, arrays[i].data, arrays[i].data ? arrays[i].bytes : 0);
    }
    return finish(&b, SHOAL_OK, error);
}

static shoal_status write_values(batch *b, shoal_error *error) {
    TRY(take_values(b, error));
    cl_mem rows = population_order_by_id(b->pop);
    bool regroups = false;
    for (int round = 0; round < 2; round++) { // a new material first, as it scales the density
        for (size_t i = 0; i < b->array_count; i++) {
            const bool is_group = b->pop->world->scene->fields[b->values[i].field].is.groups > 0;
            if (is_group == (round == 0)) {
                population_write(b->pop, b->values[i], rows);
            }
            regroups |= is_group;
        }
    }
    return regroups ? particles_edited(b->pop, error) : SHOAL_OK;
}

shoal_status shoal_write(shoal_sim *sim, shoal_kind kind, const shoal_array *arrays,
                         size_t array_count, shoal_error *error) {
    NEEDS_WORKING(sim, arrays || array_count == 0, error);
    batch b = {.arrays = arrays, .array_count = array_count};
    TRY(find_population(sim, kind, &b.pop, error));
    b.count = population_counts(b.pop)->count;
    return finish(&b, write_values(&b, error), error);
}

static shoal_status check_room(const population *pop, size_t count, shoal_error *error) {
    const engine *e = pop->world->engine;
    const size_t alive = population_counts(pop)->count,
                 room = pop->room > alive ? pop->room - alive : 0;
    if (count > room) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%zu more particles do not fit the memory of %s; %zu do", count,
                    e->compute.traits.name, room);
    }
    return pop->layout.long_ids || e->now.next_id + count <= UINT32_MAX
               ? SHOAL_OK
               : FAIL(error, SHOAL_BAD_INPUT,
                      "a scene without an emitter has only 2^32 ids, and they are used up");
}

static shoal_status add_values(batch *b, shoal_error *error) {
    TRY(take_values(b, error));
    bool has_positions = false;
    for (size_t i = 0; i < b->array_count; i++) {
        has_positions |= b->values[i].field == POSITION_FIELD;
    }
    if (!has_positions) {
        return FAIL(error, SHOAL_BAD_INPUT, "new particles need the field 'position'");
    }
    if (b->count == 0) {
        return SHOAL_OK;
    }
    population_add(b->pop, b->values, b->array_count, b->count);
    return particles_edited(b->pop, error);
}

shoal_status shoal_add(shoal_sim *sim, shoal_kind kind, size_t count, const shoal_array *arrays,
                       size_t array_count, uint64_t *first_id, shoal_error *error) {
    NEEDS_WORKING(sim, arrays, error);
    batch b = {.count = count, .arrays = arrays, .array_count = array_count};
    TRY(find_population(sim, kind, &b.pop, error));
    TRY(check_room(b.pop, count, error));
    const uint64_t first = sim->engine.now.next_id;
    TRY(finish(&b, add_values(&b, error), error));
    if (first_id) {
        *first_id = first;
    }
    stepping_refresh(sim);
    return engine_status(&sim->engine, error);
}

// Of ids that are not all the population's.
static shoal_status reject_stranger(population *pop, const uint64_t *ids, shoal_error *error) {
    const size_t count = population_counts(pop)->count;
    uint64_t *known = calloc(count, sizeof *known);
    if (!known) {
        return FAIL_NO_MEMORY(error);
    }
    population_pack_field(pop, ID_FIELD, population_order_by_id(pop), pop->grid.sorted);
    compute_read(pop->world->compute, pop->grid.sorted, 0, known, count * sizeof *known);
    while (compute_ok(pop->world->compute) &&
           bsearch(ids, known, count, sizeof *known, compare_u64s_at)) {
        ids++;
    }
    free(known);
    return FAIL(error, SHOAL_BAD_INPUT, "the id %" PRIu64 " is not among the %s", *ids,
                pop->type->name);
}

static shoal_status remove_sorted(population *pop, const uint64_t *ids, size_t count,
                                  shoal_error *error) {
    for (size_t i = 1; i < count; i++) {
        if (ids[i] == ids[i - 1]) {
            return FAIL(error, SHOAL_BAD_INPUT, "the id %" PRIu64 " is given twice", ids[i]);
        }
    }
    const size_t found = population_remove(pop, ids, count);
    TRY(engine_status(pop->world->engine, error));
    return found == count ? SHOAL_OK : reject_stranger(pop, ids, error);
}

shoal_status shoal_remove(shoal_sim *sim, shoal_kind kind, const uint64_t *ids, size_t count,
                          shoal_error *error) {
    NEEDS_WORKING(sim, ids || count == 0, error);
    population *pop = NULL;
    TRY(find_population(sim, kind, &pop, error));
    if (count > population_counts(pop)->count) {
        return FAIL(error, SHOAL_BAD_INPUT, "%zu ids are more than the %s have", count,
                    pop->type->name);
    }
    uint64_t *sorted = calloc(count + 1, sizeof *sorted);
    if (!sorted) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = ids[i];
    }
    qsort(sorted, count, sizeof *sorted, compare_u64s_at);
    const shoal_status status = remove_sorted(pop, sorted, count, error);
    free(sorted);
    TRY(status);
    if (division_note_removals(sim->world, count) > 0 && !pop->drained) {
        pop->drained = true;
        TRY(world_configure(sim->world, error));
    }
    stepping_refresh(sim);
    return engine_status(&sim->engine, error);
}
