// The files that a scene refers to, and what is made from them. They never change, so the copies
// of a scene share them, from any thread.
#ifndef SIM_SCENE_RESOURCES_H
#define SIM_SCENE_RESOURCES_H

#include "input/spool.h"
#include "status.h"

typedef struct resource resource;

typedef struct resource_use {
    resource *shared;
    bool needed; // by this scene, and not only by the one that it was copied from
} resource_use;

typedef struct resource_set {
    resource_use *uses;
    size_t count, capacity;
    bool sealed;  // nothing may be read from the disk
    bool lenient; // the files were stored by the first release, and are read as it read them
} resource_set;

// The bytes of a file, which is read only once.
shoal_status resources_file(resource_set *set, const char *path, const spool **file,
                            shoal_error *error);
// Stands in for the file at `path`. `home` is the spool in which the bytes lie, if any.
shoal_status resources_add_file(resource_set *set, const char *path, span bytes, const spool *home,
                                shoal_error *error);
// NULL past the last file.
const spool *resources_file_at(const resource_set *set, size_t index, const char **path);
bool resources_hold(const resource_set *set, const void *data);

// What was made from the file at `path` in the way that `recipe` spells out, or NULL.
const void *resources_find(resource_set *set, const char *path, const char *recipe);
// Takes over `data`, even on failure.
shoal_status resources_add(resource_set *set, const char *path, const char *recipe, void *data,
                           void (*destroy)(void *), shoal_error *error);

shoal_status resources_share(const resource_set *from, resource_set *to, shoal_error *error);
// Lets go of what was made for an earlier scene and has not been asked for since.
void resources_prune(resource_set *set);
void resources_free(resource_set *set);

#endif
