// The numbers that `view.color_by` can name in a scene: its fields, and their columns.
#ifndef VIEWER_VIEW_FIELDS_H
#define VIEWER_VIEW_FIELDS_H

#include <shoal/simulation.h>
#include <string.h>

// Zero is no field.
typedef struct shown_field {
    char name[32], unit[32];
    unsigned kinds; // as in shoal_field_info
    bool is_length; // of a vector
    bool is_position;
    double offset; // the device's positions are relative to an origin, and lack this much
} shown_field;

enum { MOST_FIELDS = 64 };

typedef struct field_list {
    shown_field items[MOST_FIELDS];
    size_t count;
} field_list;

// Leaves out those that are among `quantity_names`.
void field_list_fill(field_list *list, const shoal_state *state);
// No field where the list lacks it.
shown_field field_list_find(const field_list *list, const char *name);

static inline bool same_field(const shown_field *a, const shown_field *b) {
    return strcmp(a->name, b->name) == 0;
}

static inline bool field_is_on(const shown_field *f, shoal_kind kind) {
    return f->kinds >> kind & 1;
}

#endif
