// Soft shadows on the ground: of solids, of flocks, and through the water. The sunset's lake
// shows their reflections instead.
#ifndef VIEWER_RENDER_SHADOWS_H
#define VIEWER_RENDER_SHADOWS_H

#include "render/voxels.h"

// Zero-initialise it.
typedef struct shadows {
    target map, scratch;
    mat4s light_from_stage;
} shadows;

// Darkens `ground`, which must hold the backdrop and nothing else yet. `fluid` is NULL
// unless that is drawn as a surface.
void shadows_draw(shadows *shade, const pass *p, const voxels *fluid, const target *ground);
// To a program that includes shaders/common/shadow.glsl. Takes texture unit 3.
void shadows_lend(const pass *p);
void shadows_free(shadows *shade);

#endif
