#include "view/fields.h"

#include "view/look.h"
#include "view/scene_keys.h"

#include <stdio.h>

enum { WHOLE = -1 };

static shown_field describe(const shoal_field_info *info, int axis, const double origin[3]) {
    shown_field f = {.kinds = info->kinds,
                     .is_length = axis == WHOLE && info->components > 1,
                     .is_position = strcmp(info->name, "position") == 0};
    snprintf(f.unit, sizeof f.unit, "%s", info->unit);
    if (axis == WHOLE) {
        snprintf(f.name, sizeof f.name, "%s", info->name);
    } else if (f.is_position || strcmp(info->name, "velocity") == 0) {
        snprintf(f.name, sizeof f.name, "%s%c", f.is_position ? "" : "v", 'x' + axis);
    } else {
        snprintf(f.name, sizeof f.name, "%s_%c", info->name, 'x' + axis);
    }
    if (f.is_position) {
        f.offset = axis == WHOLE ? hypot(hypot(origin[0], origin[1]), origin[2]) : origin[axis];
    }
    return f;
}

static bool is_quantity(const char *name) {
    bool found = false;
    for (quantity q = 0; q < QUANTITY_FIELD; q++) {
        found |= strcmp(name, quantity_names[q]) == 0;
    }
    return found;
}

void field_list_fill(field_list *list, const shoal_state *state) {
    const int dimensions = (int)key_number(state->scene, "dimensions", 3);
    const shoal_field_info *info = NULL;
    list->count = 0;
    for (size_t i = 0; (info = shoal_scene_field_at(state->scene, i)); i++) {
        const int columns = info->components > 1 ? dimensions : 0;
        for (int axis = WHOLE; axis < columns && list->count < MOST_FIELDS; axis++) {
            list->items[list->count] = describe(info, axis, state->origin);
            list->count += !is_quantity(info->name);
        }
    }
}

shown_field field_list_find(const field_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) {
            return list->items[i];
        }
    }
    return (shown_field){0};
}
