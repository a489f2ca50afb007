// Giving a running simulation a scene with one more or one fewer of a list's entries. It is saved
// into memory, and resumed in a world that is made for the new scene.
#include "geometry/solids.h"
#include "observers/probes/probes.h"
#include "scene/store.h"
#include "simulation/saved_state.h"
#include "simulation/simulation.h"
#include "simulation/sizing.h"
#include "vector.h"

#include <stdio.h>
#include <stdlib.h>

// ---- Blocks in memory

typedef struct kept_block {
    char name[64];
    text bytes;
} kept_block;

static kept_block *blocks_of(const text *list) {
    return (kept_block *)list->data;
}

static shoal_status put_block(void *user, const char *name, const void *bytes, size_t size,
                              shoal_error *error) {
    text *list = user;
    kept_block block = {0};
    snprintf(block.name, sizeof block.name, "%s", name);
    text_append(&block.bytes, bytes, size);
    text_append(list, &block, sizeof block);
    if (list->failed) {
        text_free(&block.bytes);
    }
    return list->failed || block.bytes.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

static const void *get_block(void *list, const char *name, size_t index, size_t *size) {
    for (size_t i = 0; i < ((text *)list)->length / sizeof(kept_block); i++) {
        const kept_block *block = &blocks_of(list)[i];
        if (strcmp(block->name, name) == 0 && index-- == 0) {
            *size = block->bytes.length;
            return block->bytes.data;
        }
    }
    return NULL;
}

static void free_blocks(text *list) {
    for (size_t i = 0; i < list->length / sizeof(kept_block); i++) {
        text_free(&blocks_of(list)[i].bytes);
    }
    text_free(list);
}

// ---- Making way for a new solid

// Fluid rests half a spacing from a wall. Any that is nearer would be shot away.
static shoal_status remove_fluid_within(shoal_sim *sim, size_t index, shoal_error *error) {
    const size_t count = population_counts(&sim->world->populations[SHOAL_FLUID])->count;
    float(*positions)[3] = calloc(count + 1, sizeof *positions);
    uint64_t *ids = calloc(count + 1, sizeof *ids);
    const shoal_array arrays[] = {{"position", count * sizeof *positions, .data = positions},
                                  {"id", count * sizeof *ids, .data = ids}};
    shoal_status status =
        positions && ids ? shoal_read(sim, SHOAL_FLUID, arrays, 2, error) : FAIL_NO_MEMORY(error);
    const solids *all = solids_of(sim->world);
    size_t found = 0;
    for (size_t i = 0; i < count && status == SHOAL_OK; i++) {
        const vec3 offset = vec3_make(positions[i][0], positions[i][1], positions[i][2]);
        if (solid_is_near(all, index, vec3_add(vec3_of(sim->world->origin), offset),
                          sim->scene->fluid.spacing / 2)) {
            ids[found++] = ids[i];
        }
    }
    status = status == SHOAL_OK ? shoal_remove(sim, SHOAL_FLUID, ids, found, error) : status;
    free(positions);
    free(ids);
    return status;
}

// ---- The exchange of worlds

// The earlier world lasts until the new one works, so a failure can go back to it.
static shoal_status exchange_worlds(shoal_sim *sim, shoal_scene *other, text *blocks,
                                    shoal_error *error) {
    engine *e = &sim->engine;
    const engine before = *e;
    world *earlier = sim->world;
    scenes_swap(sim->scene, other);
    earlier->scene = other;
    shoal_status status = simulation_plan(sim, earlier->caller, &sim->world, error);
    status = status == SHOAL_OK ? world_create(sim->world, e, error) : status;
    if (status == SHOAL_OK) {
        status = state_inherit(sim, earlier, &(state_reader){get_block, blocks}, error);
    }
    if (status == SHOAL_OK) {
        world_destroy(earlier);
        return SHOAL_OK;
    }
    world_destroy(sim->world);
    scenes_swap(sim->scene, other);
    earlier->scene = sim->scene;
    sim->world = earlier;
    e->now = before.now;
    e->tick_seconds = before.tick_seconds;
    e->programs.unfused = before.programs.unfused;
    world_configure(earlier, NULL);
    simulation_start(sim, NULL);
    return status;
}

shoal_status simulation_rebuild(shoal_sim *sim, shoal_scene *other, shoal_error *error) {
    if (2 * size_of(sim->world).bytes > sim->usable_bytes) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "a scene that takes over half of the memory of %s cannot be edited as it runs",
                    sim->state.device);
    }
    if (columns_lose_reported(sim->world, other)) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "a probe whose rows are being recorded cannot be removed");
    }
    const size_t solids_before = sim->scene->solid_count;
    text blocks = {0};
    shoal_status status = state_save_world(sim, &(state_writer){put_block, &blocks}, error);
    status = status == SHOAL_OK ? exchange_worlds(sim, other, &blocks, error) : status;
    free_blocks(&blocks);
    TRY(status);
    sim->state.rebuilds++;
    return sim->scene->solid_count > solids_before && sim->state.fluid > 0
               ? remove_fluid_within(sim, solids_before, error)
               : SHOAL_OK;
}
