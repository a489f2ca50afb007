// The host's side of shaders/common/coloring.glsl.
#ifndef VIEWER_RENDER_COLORING_H
#define VIEWER_RENDER_COLORING_H

#include "render/pass.h"

// Whether the records of a kind hold the look's field. One that was just chosen is not there yet.
static inline bool holds_field(const pass *p, shoal_kind kind) {
    return same_field(&p->set->shown, &p->dress->field) && field_is_on(&p->set->shown, kind);
}

// The pass that draws a kind. Showing a field is compiled in, since a software renderer pays even
// for a branch that it does not take.
pass pass_for_kind(const pass *p, shoal_kind kind);
// Of the current program.
void set_coloring(const pass *p);

#endif
