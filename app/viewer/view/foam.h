// When each particle's foam will have faded. It is all that a picture takes from earlier states,
// and no part of the simulation. See shaders/water/loose.glsl.
#ifndef VIEWER_VIEW_FOAM_H
#define VIEWER_VIEW_FOAM_H

#include "gl/target.h"
#include "view/stage.h"

// Zero-initialise it.
typedef struct foam {
    target ends; // by id, in lifetimes
    double tick; // of the last renewal
} foam;

// In simulated seconds: that of the thickest foam.
double foam_lifetime(const stage *place);
// Foam is renewed at the first state that is seen after each tick of a fixed clock, so that it is
// the same whatever else is drawn. This gives the next tick that bears on a picture at time `due`.
double foam_next_renewal(const stage *place, double time, double due);
// Makes room for `count` particles. If a renewal is due, binds `ends` for it and returns true.
bool foam_begin_renewal(foam *f, const stage *place, size_t count, double time);
void foam_forget(foam *f);

#endif
