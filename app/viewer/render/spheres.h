// Every particle as a lit sphere, coloured by a quantity.
#ifndef VIEWER_RENDER_SPHERES_H
#define VIEWER_RENDER_SPHERES_H

#include "render/pass.h"

void spheres_draw(const pass *p);
// Only the agents whose body is a ball, in their flock's look.
void spheres_draw_balls(const pass *p);

#endif
