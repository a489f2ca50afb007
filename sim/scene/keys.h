// The table of scene keys. The reader, settings, sliders and the reference page all follow it.
//
// To add a key, add its row to keys.c or keys_geometry.c and, if the simulation reads it, its
// field to scene.h. A key without a field is read with shoal_scene_numbers or shoal_scene_word.
#ifndef SIM_SCENE_KEYS_H
#define SIM_SCENE_KEYS_H

#include "input/words.h"
#include "scene/scene.h"

typedef enum key_type {
    KEY_NUMBER,     // double; NAN for `auto`, which is allowed where it is the default
    KEY_WHOLE,      // uint64_t or int
    KEY_SWITCH,     // bool
    KEY_CHOICE,     // an enum
    KEY_VECTOR,     // double[]
    KEY_DIRECTION,  // double[3], normalised
    KEY_NAME,       // const char *
    KEY_PATH,       // loaded after binding
    KEY_BOUNDARY,   // scene_boundary[3][2]
    KEY_PARAMETERS, // a map of the user's own names to numbers: scene_parameter * and a count
    KEY_GROUP,      // a map of `keys`
    KEY_LIST,       // any number of `keys[0]`: a pointer and a count
} key_type;

enum key_flags {
    KEY_REQUIRED = 1 << 0,
    KEY_LIVE = 1 << 1,      // a running simulation can change it
    KEY_OPTIONAL = 1 << 2,  // a group that stays absent unless it is given
    KEY_SELECTS = 1 << 3,   // a choice that decides which of its siblings apply; see `only`
    KEY_EXCLUSIVE = 1 << 4, // at most one of the siblings with this flag may be given
    KEY_SPREADS = 1 << 5,   // a group or vector for which one number stands for all its entries
    KEY_ALLOWS_Z = 1 << 6,  // a vector that may have three components in 2-D too
    KEY_ON_A_FACE = 1 << 7, // a vector that needs one component fewer than there are dimensions
};

typedef struct key_range {
    double min, max;
    bool above_min; // the minimum itself is not allowed
} key_range;

typedef struct scene_key {
    const char *name;
    key_type type;
    unsigned flags;
    size_t offset, size;            // of the field in the enclosing group's struct; see FIELD
    size_t count_offset, item_size; // of a list; see ITEMS
    const char *unit;
    const key_range *range;     // NULL for any number
    const char *const *choices; // ends with NULL; for a group, words that may stand in its place
    const struct scene_key *keys;
    const struct scene_key *shape; // more keys of a group, whose field is a scene_shape
    size_t shape_offset;
    int components;       // of a vector, if fixed; of a group, the first keys that it spreads to
    int kind;             // stored in the first field of the enclosing struct if this key is given
    unsigned only;        // it applies only where the selecting choice has one of these bits
    const char *fallback; // the default, as it would be written
    const char *derived;  // or in words, where code works it out or the key stays absent
    double unset;         // in the field of a number or vector that stays absent
    const char *help;
} scene_key;

#define FIELD(type, member) .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)
#define ITEMS(type, member, count)                                                                 \
    FIELD(type, member), .count_offset = offsetof(type, count),                                    \
                         .item_size = sizeof(*((type *)0)->member)
#define SHAPE(type, member) .shape = shape_keys, .shape_offset = offsetof(type, member)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define KEYS(...) .keys = ((const scene_key[]){__VA_ARGS__, {0}})
#define EACH(...) .keys = (&(const scene_key){"N", __VA_ARGS__})
#define ONLY(choice) (1U << (choice))

// The keys beside a table's `file`. Those within `columns` and `scale` have no help of their own.
// clang-format off
#define COLUMN(name) {name, KEY_NAME, .help = NULL}
#define SCALE(name) {name, KEY_NUMBER, .help = NULL}
#define TABLE_KEYS(names, column_keys, scale_keys)                                                 \
    {"columns", KEY_GROUP, KEY_OPTIONAL, .keys = (column_keys), .derived = "by the header",        \
     .help = "For any of " names ": a column of `file` by name or by number from 1, or none"},     \
    {"scale", KEY_GROUP, KEY_OPTIONAL | KEY_SPREADS, .keys = (scale_keys), .components = 3,        \
     .derived = "by the columns' units",                                                           \
     .help = "SI units or degrees per unit of `file`: for all lengths, or by column as in {y: -1}"},\
    {"skip", KEY_WHOLE, .range = &(const key_range){0, 1e9, false}, .derived = "those of a title", \
     .help = "Lines at the top of `file` to pass over unread"},                                    \
    {"decimal", KEY_CHOICE, CHOICES("point", "comma"), .derived = "as the numbers show",           \
     .help = "The decimal mark of `file`; the other one may then mark thousands"}
// clang-format on

extern const scene_key scene_root_key, shape_keys[], motion_keys[];
extern const key_range positive, not_negative;

// The key of a group that follows `previous`, or its first. NULL after the last.
const scene_key *key_next(const scene_key *group, const scene_key *previous);
#define FOR_EACH_KEY(key, group)                                                                   \
    for (const scene_key *(key) = key_next(group, NULL); (key); (key) = key_next(group, key))

// NULL if the group has no such key.
const scene_key *key_named(const scene_key *group, span name);
bool key_is_of_shape(const scene_key *group, const scene_key *key);
bool key_allows_auto(const scene_key *key);
// What the key takes, in words: "a number, at least 0".
void key_describe_values(const scene_key *key, char *words, size_t size);
void key_describe(const scene_key *key, const char *path, shoal_key *row);

#endif
