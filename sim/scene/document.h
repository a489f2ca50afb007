// A scene as it is written: a tree of maps, lists and words, each of which knows its place.
#ifndef SIM_SCENE_DOCUMENT_H
#define SIM_SCENE_DOCUMENT_H

#include "input/arena.h"
#include "status.h"

typedef enum node_kind { NODE_NULL, NODE_WORD, NODE_LIST, NODE_MAP } node_kind;

typedef struct node_place {
    uint32_t line, column; // from 1; 0 for what is not from the file
    bool from_setting;
} node_place;

typedef struct node {
    node_kind kind;
    const char *name; // of an entry of a map
    const char *word;
    node_place place, name_place;
    struct node *parent, *first, *last, *next;
    size_t length; // its entries

    // What binding the tree to the key table adds.
    bool defaulted;
    const struct scene_key *key;
    void *field;   // where in the scene's structs the value went, if anywhere
    double number; // NAN unless the word is a number or a switch
} node;

typedef struct document {
    const char *name; // for messages
    node *root;
    const struct scene_key *keys; // the root of the table that it is bound to
    arena memory;
    size_t node_count;
    shoal_error *error; // of the call in progress
} document;

#define FOR_EACH_ENTRY(entry, parent)                                                              \
    for (node * (entry) = (parent) ? (parent)->first : NULL; (entry); (entry) = (entry)->next)

// ---- Building

// Appends an empty entry to `parent`, unless that is NULL. Entries of lists have no `name`.
shoal_status node_add(document *doc, node *parent, const char *name, node **added);
shoal_status node_set_word(document *doc, node *n, span word);
// Replaces the content of `n` by a deep copy of that of `from`, less its defaulted entries, which
// in a list leave gaps.
shoal_status node_copy(document *doc, node *n, const node *from);
// Empties `n` and gives it a new kind.
void node_reset(node *n, node_kind kind);
void node_remove(node *n);

// ---- Looking. These take NULL, and return it for what is absent.

node *node_child(const node *map, const char *name);
// By a path such as "flocks.starlings.speed.max"; list entries go by index or by name.
node *node_find(const node *root, const char *path);
// The entry of a list or map that `*path` begins with. If there is one, cuts that off the path.
node *node_step(const node *parent, const char **path);
// Whether it is there, and is no vector that leaves some components to their defaults.
bool node_is_whole(const node *n);
const char *node_word(const node *map, const char *name);
// Stores up to `capacity` numbers of a bound number or vector, and returns how many it has.
size_t node_numbers(const node *n, double *numbers, size_t capacity);

// ---- Messages

typedef struct node_label {
    char text[1024];
} node_label;

// Such as "flocks.starlings.radius".
node_label node_path(const node *n);
// "FILE:LINE:COLUMN: PATH", as far as these are known.
node_label node_where(const document *doc, const node *n);
PRINTF_LIKE(3) void node_describe(const document *doc, const node *n, const char *format, ...);

// return REJECT(doc, n, "must be at most %d", limit);
#define REJECT(doc, n, ...) (node_describe(doc, n, __VA_ARGS__), (shoal_status)SHOAL_BAD_INPUT)

#endif
