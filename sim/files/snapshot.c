#include "files/snapshot.h"

#include "status.h"

#include <stdlib.h>
#include <string.h>

// ---- Taking

// The arrays share one allocation, which begins with the ids.
static bool make_room(shoal_snapshot *s, cl_command_queue queue, size_t count) {
    const size_t bytes_each = sizeof *s->id + 8 * sizeof(float) + sizeof *s->flock;
    if (count > s->order_capacity || !s->orders) {
        free(s->orders);
        s->order_capacity = count + count / 8 + 1;
        s->orders = calloc(2 * s->order_capacity, sizeof *s->orders);
    }
    if (!s->orders || !readback_reserve(&s->readback, queue, count * bytes_each)) {
        return false;
    }
    s->id = s->readback.memory;
    s->position = (float(*)[3])(s->id + count);
    s->velocity = s->position + count;
    s->density = (float *)(s->velocity + count);
    s->pressure = s->density + count;
    s->flock = (uint32_t *)(s->pressure + count);
    s->order = s->orders;
    s->sort_scratch = s->orders + count;
    return true;
}

static void forget_scene(shoal_snapshot *s) {
    shoal_scene_destroy(s->scene);
    free(s->groups);
    free(s->poses);
    s->scene = NULL;
    s->groups = NULL;
    s->poses = NULL;
    s->group_count = 0;
}

static shoal_status copy_scene(shoal_snapshot *s, const shoal_sim *sim, shoal_error *error) {
    forget_scene(s);
    TRY(shoal_scene_copy(shoal_state_of(sim)->scene, &s->scene, error));
    const shoal_scene *scene = s->scene;
    s->groups = calloc(1 + scene->flock_count, sizeof *s->groups);
    s->poses = calloc(1 + scene->solid_count, sizeof *s->poses);
    if (!s->groups || !s->poses) {
        return FAIL_NO_MEMORY(error);
    }
    s->group_count = 1 + scene->flock_count;
    for (size_t i = 0; i < s->group_count; i++) {
        s->groups[i] = i == 0 ? "fluid" : scene->flocks[i - 1].name;
    }
    for (size_t i = 0; i < scene->solid_count; i++) {
        shoal_solid_pose(sim, i, s->poses[i]);
    }
    return SHOAL_OK;
}

static bool has_several_flocks(const shoal_snapshot *s) {
    return s->group_count > 2;
}

// One field at a time, so that the copy on the device is small beside the simulation.
static shoal_status read_kind(shoal_snapshot *s, shoal_sim *sim, shoal_kind kind,
                              shoal_error *error) {
    const bool fluid = kind == SHOAL_FLUID;
    const size_t first = fluid ? 0 : s->fluid_count;
    const size_t count = fluid ? s->fluid_count : s->count - s->fluid_count;
    const struct {
        shoal_field field;
        bool present;
        void *to;
        size_t size;
    } arrays[] = {
        {SHOAL_POSITION, true, s->position + first, sizeof *s->position},
        {SHOAL_VELOCITY, true, s->velocity + first, sizeof *s->velocity},
        {SHOAL_ID, true, s->id + first, sizeof *s->id},
        {SHOAL_DENSITY, fluid, s->density + first, sizeof *s->density},
        {SHOAL_PRESSURE, fluid, s->pressure + first, sizeof *s->pressure},
        {SHOAL_FLOCK, !fluid && has_several_flocks(s), s->flock + first, sizeof *s->flock},
    };
    for (size_t i = 0; i < LENGTH_OF(arrays); i++) {
        if (count > 0 && arrays[i].present) {
            TRY(readback_field(&s->readback, sim, kind, arrays[i].field, arrays[i].to,
                               count * arrays[i].size, error));
        }
    }
    return SHOAL_OK;
}

static shoal_status read_particles(shoal_snapshot *s, shoal_sim *sim, shoal_error *error) {
    TRY(read_kind(s, sim, SHOAL_FLUID, error));
    TRY(read_kind(s, sim, SHOAL_AGENTS, error));
    readback_rest(&s->readback);
    return SHOAL_OK;
}

shoal_status shoal_snapshot_take(shoal_sim *sim, shoal_snapshot **snapshot, shoal_error *error) {
    if (!*snapshot) {
        *snapshot = calloc(1, sizeof **snapshot);
    }
    shoal_snapshot *s = *snapshot;
    const shoal_state *state = shoal_state_of(sim);
    const size_t count = (size_t)(state->fluid + state->agents);
    if (!s) {
        return FAIL_NO_MEMORY(error);
    }
    s->count = s->fluid_count = 0;
    s->prepared = true;
    TRY(copy_scene(s, sim, error));
    if (count > UINT32_MAX || !make_room(s, state->queue, count)) {
        return FAIL(error, SHOAL_FAILED, "out of memory for a copy of %zu particles", count);
    }
    s->count = count;
    s->fluid_count = (size_t)state->fluid;
    s->time = state->time;
    memcpy(s->origin, state->origin, sizeof s->origin);
    const shoal_status status = read_particles(s, sim, error);
    s->count = status == SHOAL_OK ? count : 0;
    s->prepared = s->count == 0;
    return status;
}

void shoal_snapshot_destroy(shoal_snapshot *snapshot) {
    if (snapshot) {
        readback_close(&snapshot->readback);
        free(snapshot->orders);
        forget_scene(snapshot);
        free(snapshot);
    }
}

// ---- Reading in the order of the ids

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

// One stable pass of a radix sort. The ids are not moved, so clprim and the device are not needed.
static void sort_by_digit(shoal_snapshot *s, int shift) {
    uint32_t starts[DIGITS + 1] = {0};
    for (size_t place = 0; place < s->count; place++) {
        starts[1 + (s->id[place] >> shift) % DIGITS]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    uint32_t *from = s->order, *to = s->sort_scratch;
    for (size_t i = 0; i < s->count; i++) {
        to[starts[(s->id[from[i]] >> shift) % DIGITS]++] = from[i];
    }
    s->order = to;
    s->sort_scratch = from;
}

static void order_by_id(shoal_snapshot *s) {
    uint64_t highest = 0;
    for (size_t place = 0; place < s->count; place++) {
        s->order[place] = (uint32_t)place;
        highest = s->id[place] > highest ? s->id[place] : highest;
    }
    if (highest < s->count) { // none was removed, so an id is its own rank
        for (size_t place = 0; place < s->count; place++) {
            s->order[s->id[place]] = (uint32_t)place;
        }
        return;
    }
    for (int shift = 0; shift < 64 && highest >> shift; shift += DIGIT_BITS) {
        sort_by_digit(s, shift);
    }
}

static void clear_what_agents_lack(shoal_snapshot *s) {
    const size_t first = s->fluid_count, count = s->count - first;
    memset(s->density + first, 0, count * sizeof *s->density);
    memset(s->pressure + first, 0, count * sizeof *s->pressure);
    if (!has_several_flocks(s)) {
        memset(s->flock + first, 0, count * sizeof *s->flock);
    }
}

const uint32_t *snapshot_prepare(shoal_snapshot *s) {
    if (!s->prepared) {
        clear_what_agents_lack(s);
        order_by_id(s);
        s->prepared = true;
    }
    return s->order;
}

const shoal_particle *shoal_snapshot_at(shoal_snapshot *snapshot, size_t index) {
    if (index >= snapshot->count) {
        return NULL;
    }
    const size_t place = snapshot_prepare(snapshot)[index];
    shoal_particle *particle = &snapshot->current;
    particle->id = snapshot->id[place];
    particle->group = snapshot->groups[snapshot_group(snapshot, place)];
    for (int axis = 0; axis < 3; axis++) {
        particle->position[axis] = snapshot_coordinate(snapshot, place, axis);
        particle->velocity[axis] = snapshot->velocity[place][axis];
    }
    particle->density = snapshot->density[place];
    particle->pressure = snapshot->pressure[place];
    return particle;
}
