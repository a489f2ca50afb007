// Scenes: what to simulate. Nothing here needs a device.
#ifndef SHOAL_SCENE_H
#define SHOAL_SCENE_H

#include <shoal/status.h>

typedef struct shoal_scene shoal_scene;

// ---- Making and changing. A change ends the life of every pointer that the scene has handed out.

// Reads a built-in scene or a scene file, then applies `settings`, each of the form KEY=VALUE.
// Only the result is checked, so settings can mend a scene and can depend on each other.
SHOAL_API shoal_status shoal_scene_load(const char *name_or_path, const char *const *settings,
                                        size_t setting_count, shoal_scene **scene,
                                        shoal_error *error);
// The same from YAML or JSON text. `name` stands for it in messages, and is where paths start from.
SHOAL_API shoal_status shoal_scene_parse(const char *name, const char *yaml, size_t length,
                                         shoal_scene **scene, shoal_error *error);
// An independent scene with the same content. Cheap: it reads no file again.
SHOAL_API shoal_status shoal_scene_copy(const shoal_scene *scene, shoal_scene **copy,
                                        shoal_error *error);
SHOAL_API void shoal_scene_destroy(shoal_scene *scene);

// Changes one key, such as "flocks.starlings.cohesion"; "null" restores its default. A failure
// leaves the scene as it was.
SHOAL_API shoal_status shoal_scene_set(shoal_scene *scene, const char *key, const char *value,
                                       shoal_error *error);

// Gives the scene about this many particles, keeping its look and its neighbours per particle.
// `changes`, unless NULL, receives one line that lists the keys changed; it is empty if none was.
SHOAL_API shoal_status shoal_scene_rescale(shoal_scene *scene, uint64_t particles, char *changes,
                                           size_t changes_size, shoal_error *error);

// Reads a whole number such as 4096, 250k, 1.5M, 1e6, 64Ki or 2^20. k is 1000, and Ki is 1024.
SHOAL_API shoal_status shoal_parse_count(const char *word, uint64_t *count, shoal_error *error);

// ---- Looking

// The built-in name or the path.
SHOAL_API const char *shoal_scene_name(const shoal_scene *scene);
// What is allowed but probably not meant, with its place. NULL past the last warning.
SHOAL_API const char *shoal_scene_warning_at(const shoal_scene *scene, size_t index);

// Stores up to `capacity` components of a key's value, and returns how many it has: 0 for a key
// that is absent, `auto` or not numeric. Defaults count as values, and a switch is 0 or 1.
SHOAL_API size_t shoal_scene_numbers(const shoal_scene *scene, const char *key, double *numbers,
                                     size_t capacity);
// The value of a key that is a name or a choice, or NULL. "domain.boundary.AXIS.SIDE" is a choice
// however the scene wrote it; the low side is 0.
SHOAL_API const char *shoal_scene_word(const shoal_scene *scene, const char *key);
// The entries of a list such as "flocks".
SHOAL_API size_t shoal_scene_length(const shoal_scene *scene, const char *key);

// The scene with its defaults written out, as a file that runs from any folder. free() the text.
SHOAL_API shoal_status shoal_scene_yaml(const shoal_scene *scene, char **yaml, shoal_error *error);

// ---- Fields: what the particles carry

typedef enum shoal_kind { SHOAL_FLUID, SHOAL_AGENTS } shoal_kind;
typedef enum shoal_type { SHOAL_FLOAT32, SHOAL_INT32, SHOAL_UINT32, SHOAL_UINT64 } shoal_type;

typedef struct shoal_field_info {
    const char *name; // "position", "velocity", "id", and those of the scene's models
    const char *unit; // "" if there is none
    shoal_type type;
    unsigned components; // 1 or 3; in 2-D a vector's z is 0
    unsigned kinds;      // 1 << kind, for each shoal_kind that has it
} shoal_field_info;

// NULL past the last field.
SHOAL_API const shoal_field_info *shoal_scene_field_at(const shoal_scene *scene, size_t index);

// ---- Solids, where they are before any motion

typedef struct shoal_solid {
    const char *name;
    double volume;      // an area in 2-D; 0 for an open mesh
    double center[3];   // of mass
    uint64_t triangles; // of a mesh; 0 for any other shape
    bool container;
} shoal_solid;

// NULL past the last solid.
SHOAL_API const shoal_solid *shoal_scene_solid_at(const shoal_scene *scene, size_t index);

typedef struct shoal_vertex {
    float position[3], normal[3];
} shoal_vertex;

// A solid's surface as triangles of three vertices each, anticlockwise from outside, with positions
// relative to `origin`. In 2-D they cover its area, at z = 0. Returns how many vertices there are,
// and stores them only if `capacity` holds them all.
SHOAL_API size_t shoal_scene_solid_surface(const shoal_scene *scene, size_t index,
                                           const double origin[3], shoal_vertex *vertices,
                                           size_t capacity);

// ---- What there is to choose from. Each call returns false past the last entry.

typedef struct shoal_builtin {
    char name[64];
    char summary[192]; // one line
    const char *yaml;
} shoal_builtin;

SHOAL_API bool shoal_builtin_at(size_t index, shoal_builtin *builtin);

typedef struct shoal_key {
    char path[256];       // such as "flocks.N.cohesion"
    char values[192];     // in words: "a number, at least 0", "wcsph or dfsph"
    const char *unit;     // "" if there is none
    const char *fallback; // the default, in words where it depends on other keys
    const char *help;
    double min, max; // of a number; may be infinite
    bool live;       // a running simulation can change it
} shoal_key;

SHOAL_API bool shoal_key_at(size_t index, shoal_key *key);
// The live keys that have an effect in this scene, with paths such as "flocks.starlings.cohesion".
// Each is a number, a vector or `auto`.
SHOAL_API bool shoal_scene_live_key_at(const shoal_scene *scene, size_t index, shoal_key *key);

#endif
