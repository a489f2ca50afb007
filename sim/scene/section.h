// What a part of a simulation adds to scenes: keys, fields, and the checks that span its keys. This
// layer knows the parts only as a list of these, which comes from above.
#ifndef SIM_SCENE_SECTION_H
#define SIM_SCENE_SECTION_H

#include "scene/keys.h"

typedef struct scene_section {
    const scene_key *keys;
    const char *group; // the top-level key that they go within; by default they are top-level
    // Unless 0, the keys' FIELDs are in a struct of this size that is the part's alone.
    size_t settings_size;
    // Both are optional, and are called for every scene once its solids and domain are resolved:
    // first each section's `declare`, for its fields, and then each one's `resolve`.
    shoal_status (*declare)(shoal_scene *scene);
    shoal_status (*resolve)(shoal_scene *scene);
} scene_section;

// Ends with NULL.
typedef const scene_section *const *section_list;

section_list scene_sections(const shoal_scene *scene);
// The section's own struct. Like all of a scene, it moves when the scene changes.
void *scene_settings(const shoal_scene *scene, const scene_section *section);

// The root of the table of all keys, or NULL when memory runs out. In key_table.c.
const scene_key *key_table(section_list sections, arena *memory);

// ---- As the public calls of these names

shoal_status scene_load(section_list sections, const char *name_or_path,
                        const char *const *settings, size_t setting_count, shoal_scene **scene,
                        shoal_error *error);
shoal_status scene_parse(section_list sections, const char *name, span yaml, shoal_scene **scene,
                         shoal_error *error);
bool scene_key_at(section_list sections, size_t index, shoal_key *key);

typedef struct packed_scene {
    span bytes;
    const spool *home;         // optional: where they lie
    const shoal_scene *beside; // as scene_pack had it
} packed_scene;

// Makes the scene that scene_pack stored.
shoal_status scene_unpack(section_list sections, packed_scene packed, shoal_scene **scene,
                          shoal_error *error);

#endif
