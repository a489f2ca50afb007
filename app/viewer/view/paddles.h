// A wave maker's paddle, as a board that bends.
#ifndef VIEWER_VIEW_PADDLES_H
#define VIEWER_VIEW_PADDLES_H

#include "gl/mesh.h"
#include "view/stage.h"

// Brings the mesh of all the paddles up to date. It stays empty if there are none.
shoal_status paddles_update(gl_mesh *mesh, shoal_sim *sim, const stage *place, shoal_error *error);

#endif
