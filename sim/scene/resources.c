#include "scene/resources.h"

#include "input/byte_sink.h"
#include "input/file.h"
#include "input/limits.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const char as_read[] = ""; // the recipe of a file's own bytes

struct resource {
    atomic_size_t users;
    void *data;
    void (*destroy)(void *);
    const char *recipe;
    char path[]; // followed by the recipe
};

static void release(resource *shared) {
    if (atomic_fetch_sub(&shared->users, 1) == 1) {
        shared->destroy(shared->data);
        free(shared);
    }
}

static bool is_file(const resource *shared) {
    return strcmp(shared->recipe, as_read) == 0;
}

static bool make_room(resource_set *set, size_t count) {
    if (count > set->capacity) {
        resource_use *grown = realloc(set->uses, 2 * count * sizeof *grown);
        if (!grown) {
            return false;
        }
        set->uses = grown;
        set->capacity = 2 * count;
    }
    return true;
}

const void *resources_find(resource_set *set, const char *path, const char *recipe) {
    for (size_t i = 0; i < set->count; i++) {
        const resource *shared = set->uses[i].shared;
        if (strcmp(shared->recipe, recipe) == 0 && strcmp(shared->path, path) == 0) {
            set->uses[i].needed = true;
            return shared->data;
        }
    }
    return NULL;
}

shoal_status resources_add(resource_set *set, const char *path, const char *recipe, void *data,
                           void (*destroy)(void *), shoal_error *error) {
    const size_t path_size = strlen(path) + 1, recipe_size = strlen(recipe) + 1;
    resource *shared = malloc(sizeof *shared + path_size + recipe_size);
    if (!shared || !make_room(set, set->count + 1)) {
        free(shared);
        destroy(data);
        return FAIL_NO_MEMORY(error);
    }
    atomic_init(&shared->users, 1);
    shared->data = data;
    shared->destroy = destroy;
    memcpy(shared->path, path, path_size);
    shared->recipe = memcpy(shared->path + path_size, recipe, recipe_size);
    set->uses[set->count++] = (resource_use){shared, true};
    return SHOAL_OK;
}

static void destroy_spool(void *bytes) {
    spool_free(bytes);
    free(bytes);
}

// Takes over the content of `bytes`, and keeps it if `status` is good.
static shoal_status keep_file(resource_set *set, const char *path, spool bytes, shoal_status status,
                              shoal_error *error) {
    spool *kept = status == SHOAL_OK ? malloc(sizeof *kept) : NULL;
    if (!kept) {
        spool_free(&bytes);
        return status == SHOAL_OK ? FAIL_NO_MEMORY(error) : status;
    }
    *kept = bytes;
    return resources_add(set, path, as_read, kept, destroy_spool, error);
}

shoal_status resources_add_file(resource_set *set, const char *path, span bytes, const spool *home,
                                shoal_error *error) {
    spool copy = {0};
    sink_pour(sink_of_spool(&copy), bytes, home);
    const shoal_status status = spool_close(&copy) ? SHOAL_OK : FAIL_NO_MEMORY(error);
    return keep_file(set, path, copy, status, error);
}

shoal_status resources_file(resource_set *set, const char *path, const spool **file,
                            shoal_error *error) {
    if (!resources_find(set, path, as_read)) {
        spool content = {0};
        const shoal_status status =
            set->sealed ? FAIL(error, SHOAL_BAD_INPUT, "%s was not stored with the scene", path)
                        : file_spool(path, MAX_FILE_BYTES, &content, error);
        TRY(keep_file(set, path, content, status, error));
    }
    *file = resources_find(set, path, as_read);
    return SHOAL_OK;
}

const spool *resources_file_at(const resource_set *set, size_t index, const char **path) {
    for (size_t i = 0; i < set->count; i++) {
        const resource *shared = set->uses[i].shared;
        if (is_file(shared) && index-- == 0) {
            *path = shared->path;
            return shared->data;
        }
    }
    return NULL;
}

bool resources_hold(const resource_set *set, const void *data) {
    for (size_t i = 0; i < set->count; i++) {
        if (set->uses[i].shared->data == data) {
            return true;
        }
    }
    return false;
}

shoal_status resources_share(const resource_set *from, resource_set *to, shoal_error *error) {
    if (!make_room(to, to->count + from->count)) {
        return FAIL_NO_MEMORY(error);
    }
    to->lenient = from->lenient;
    for (size_t i = 0; i < from->count; i++) {
        resource *shared = from->uses[i].shared;
        atomic_fetch_add(&shared->users, 1);
        // Files stay, since what was made from one is found again without asking for it.
        to->uses[to->count++] = (resource_use){shared, is_file(shared)};
    }
    return SHOAL_OK;
}

void resources_prune(resource_set *set) {
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (set->uses[i].needed) {
            set->uses[kept++] = set->uses[i];
        } else {
            release(set->uses[i].shared);
        }
    }
    set->count = kept;
}

void resources_free(resource_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        release(set->uses[i].shared);
    }
    free(set->uses);
    *set = (resource_set){0};
}
