// An OpenGL context with nothing to show it on: through EGL, or else in a hidden window.
#ifndef VIEWER_PICTURES_OFFSCREEN_H
#define VIEWER_PICTURES_OFFSCREEN_H

#include "compute/compute.h"

#include <shoal/status.h>

typedef struct offscreen offscreen;

// Makes the context current and loads its functions. After a failure there is nothing to close.
shoal_status offscreen_open(offscreen **opened, shoal_error *error);
// As native_context_properties, for the one that is open.
bool offscreen_properties(cl_context_properties pairs[4]);
void offscreen_close(offscreen *context);

#endif
