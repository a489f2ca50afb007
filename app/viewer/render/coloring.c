#include "render/coloring.h"

pass pass_for_kind(const pass *p, shoal_kind kind) {
    pass own = *p;
    own.variant = holds_field(p, kind) ? "HOLDS_FIELD" : NULL;
    return own;
}

void set_coloring(const pass *p) {
    const look *dress = p->dress;
    const shown_field *field = &dress->field;
    const double *origin = p->set->place.origin;
    set_int("quantity", (int)dress->color_by);
    set_int("is_distance", field->is_position && field->is_length);
    set_vec3("origin", vector((float)origin[0], (float)origin[1], (float)origin[2]));
    set_vec2("range", (float)(dress->low - field->offset), (float)(dress->high - field->offset));
    set_vec3_array("color_map", color_map, COLOR_MAP_STOPS);
}
