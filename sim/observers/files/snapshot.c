#include "observers/files/snapshot.h"

#include "core/inspect.h"
#include "geometry/solids.h"
#include "models/bodies/bodies.h"

#include <stdlib.h>
#include <string.h>

// ---- Taking

static void add_array(shoal_snapshot *s, const char *name) {
    const size_t index = scene_find_field(s->scene, name);
    const scene_field absent = {.is = {.name = name}, .info = {name, .components = 1}};
    s->arrays[s->array_count++] =
        (snapshot_array){index == NO_FIELD ? absent : s->scene->fields[index], index, NULL};
}

// Returns their words for each particle.
static size_t list_arrays(shoal_snapshot *s) {
    s->array_count = 0;
    add_array(s, "velocity");
    add_array(s, "density");
    add_array(s, "pressure");
    for (const scene_field *f = s->scene->fields; f < s->scene->fields + s->scene->field_count;
         f++) {
        if (field_is_further(&f->is)) {
            add_array(s, f->info.name);
        }
    }
    size_t words = 0;
    for (size_t i = 0; i < s->array_count; i++) {
        words += s->arrays[i].of.info.components;
    }
    return words;
}

// The arrays share one allocation, which begins with the ids.
static bool make_room(shoal_snapshot *s, cl_command_queue queue, size_t count) {
    const size_t bytes_each =
        sizeof *s->id + sizeof *s->position + (1 + list_arrays(s)) * sizeof(uint32_t);
    if (count > s->order_capacity || !s->order) {
        free(s->order);
        s->order_capacity = count + count / 8 + 1;
        s->order = calloc(s->order_capacity, sizeof *s->order);
    }
    if (!s->order || !readback_reserve(&s->readback, queue, count * bytes_each)) {
        return false;
    }
    s->id = (uint64_t *)s->readback.memory.data;
    s->position = (float(*)[3])(s->id + count);
    s->group = (uint32_t *)(s->position + count);
    uint32_t *next = s->group + count;
    for (size_t i = 0; i < s->array_count; i++) {
        s->arrays[i].words = next;
        next += count * s->arrays[i].of.info.components;
    }
    return true;
}

static void forget_scene(shoal_snapshot *s) {
    shoal_scene_destroy(s->scene);
    free(s->groups);
    free(s->poses);
    free(s->joint_ends);
    text_free(&s->joint_vertices);
    s->scene = NULL;
    s->groups = NULL;
    s->poses = NULL;
    s->joint_ends = NULL;
    s->group_count = 0;
}

static shoal_status copy_scene(shoal_snapshot *s, const world *w, shoal_error *error) {
    forget_scene(s);
    TRY(shoal_scene_copy(w->scene, &s->scene, error));
    const shoal_scene *scene = s->scene;
    s->first_flock = scene->fluid.present ? scene->fluid.material_count : 1;
    s->groups = calloc(s->first_flock + scene->flock_count, sizeof *s->groups);
    s->poses = calloc(1 + scene->solid_count, sizeof *s->poses);
    s->joint_ends = calloc(1 + shoal_scene_length(scene, "joints"), sizeof *s->joint_ends);
    if (!s->groups || !s->poses || !s->joint_ends ||
        !bodies_draw_joints(w, &s->joint_vertices, s->joint_ends)) {
        return FAIL_NO_MEMORY(error);
    }
    s->group_count = s->first_flock + scene->flock_count;
    for (size_t i = 0; i < s->group_count; i++) {
        s->groups[i] = i >= s->first_flock    ? scene->flocks[i - s->first_flock].name
                       : scene->fluid.present ? scene->fluid.materials[i].name
                                              : "fluid";
    }
    for (size_t i = 0; i < scene->solid_count; i++) {
        solids_pose(solids_of(w), i, s->poses[i]);
    }
    return SHOAL_OK;
}

static bool has_several_groups(const shoal_snapshot *s, shoal_kind kind) {
    return layout_groups(s->scene, kind) > 1;
}

// One field at a time, so that the copy on the device is small beside the simulation.
static shoal_status read_population(shoal_snapshot *s, population *pop, shoal_error *error) {
    readback *r = &s->readback;
    const size_t first = pop->kind == SHOAL_FLUID ? 0 : s->fluid_count;
    cl_mem rows = population_order_by_id(pop);
    TRY(readback_field(r, pop, POSITION_FIELD, rows, s->position + first, error));
    TRY(readback_field(r, pop, ID_FIELD, rows, s->id + first, error));
    if (has_several_groups(s, pop->kind)) {
        TRY(readback_field(r, pop, scene_find_field(s->scene, "group"), rows, s->group + first,
                           error));
    }
    for (const snapshot_array *a = s->arrays; a < s->arrays + s->array_count; a++) {
        if (a->of.info.kinds >> pop->kind & 1) {
            TRY(readback_field(r, pop, a->field_index, rows,
                               a->words + first * a->of.info.components, error));
        }
    }
    return SHOAL_OK;
}

shoal_status snapshot_take(const world *w, shoal_snapshot **snapshot, shoal_error *error) {
    shoal_snapshot *s = *snapshot = *snapshot ? *snapshot : calloc(1, sizeof **snapshot);
    const step_clock *now = &w->engine->now;
    const size_t count =
        (size_t)now->population[SHOAL_FLUID].count + now->population[SHOAL_AGENTS].count;
    if (!s) {
        return FAIL_NO_MEMORY(error);
    }
    s->total = s->count = 0;
    s->prepared = true;
    TRY(copy_scene(s, w, error));
    if (count > UINT32_MAX || !make_room(s, w->compute->queue, count)) {
        return FAIL(error, SHOAL_FAILED, "out of memory for a copy of %zu particles", count);
    }
    s->fluid_count = now->population[SHOAL_FLUID].count;
    s->time = engine_seconds(w->engine, now->ticks);
    memcpy(s->origin, w->origin, sizeof s->origin);
    FOR_EACH_POPULATION (pop, w) {
        TRY(read_population(s, pop, error));
    }
    readback_rest(&s->readback);
    s->total = s->count = count;
    s->prepared = false;
    return SHOAL_OK;
}

void shoal_snapshot_destroy(shoal_snapshot *snapshot) {
    if (snapshot) {
        readback_close(&snapshot->readback);
        free(snapshot->order);
        forget_scene(snapshot);
        free(snapshot);
    }
}

// ---- Reading in the order of the ids

static void merge_kinds(shoal_snapshot *s) {
    for (size_t i = 0, fluid = 0, agent = s->fluid_count; i < s->count; i++) {
        const bool is_fluid =
            agent == s->count || (fluid < s->fluid_count && s->id[fluid] < s->id[agent]);
        s->order[i] = (uint32_t)(is_fluid ? fluid++ : agent++);
    }
}

static void clear_what_is_lacking(shoal_snapshot *s) {
    const size_t starts[] = {[SHOAL_FLUID] = 0, [SHOAL_AGENTS] = s->fluid_count, s->count};
    for (const snapshot_array *a = s->arrays; a < s->arrays + s->array_count; a++) {
        for (int kind = 0; kind < POPULATION_KINDS; kind++) {
            const size_t count = a->of.info.kinds >> kind & 1 ? 0 : starts[kind + 1] - starts[kind];
            memset(a->words + starts[kind] * a->of.info.components, 0, count * field_bytes(&a->of));
        }
    }
    for (shoal_kind kind = SHOAL_FLUID; kind <= SHOAL_AGENTS; kind++) {
        const size_t count = has_several_groups(s, kind) ? 0 : starts[kind + 1] - starts[kind];
        memset(s->group + starts[kind], 0, count * sizeof *s->group);
    }
}

const uint32_t *snapshot_prepare(shoal_snapshot *s) {
    if (!s->prepared) {
        clear_what_is_lacking(s);
        merge_kinds(s);
        s->prepared = true;
    }
    return s->order;
}

const shoal_particle *shoal_snapshot_at(shoal_snapshot *snapshot, size_t index) {
    if (!snapshot || index >= snapshot->count) {
        return NULL;
    }
    const size_t place = snapshot_prepare(snapshot)[index];
    shoal_particle *particle = &snapshot->current;
    particle->id = snapshot->id[place];
    particle->group = snapshot->groups[snapshot_group(snapshot, place)];
    for (int axis = 0; axis < 3; axis++) {
        particle->position[axis] = snapshot_coordinate(snapshot, place, axis);
    }
    const snapshot_array *arrays = snapshot->arrays;
    memcpy(particle->velocity, snapshot_words(&arrays[VELOCITY_ARRAY], place),
           sizeof particle->velocity);
    memcpy(&particle->density, snapshot_words(&arrays[DENSITY_ARRAY], place), sizeof(float));
    memcpy(&particle->pressure, snapshot_words(&arrays[PRESSURE_ARRAY], place), sizeof(float));
    return particle;
}
