// The fluid of a 3-D scene, by rays that march through its voxels.
#ifndef VIEWER_RENDER_WATER_H
#define VIEWER_RENDER_WATER_H

#include "render/selection.h"
#include "render/voxels.h"

// Zero-initialise it.
typedef struct water {
    voxels fields;
    volume pattern;        // of ripples and foam
    selection loose;       // the particles that are drawn one by one too
    target ground, behind; // the canvas before any object, and before the clear liquids
} water;

// In their order, for a fluid that has particles and whose fields are filled.

// Keeps the canvas, which must hold only the ground and the sky.
void water_keep_ground(water *w, const pass *p);
// Over all other objects: mud and sand, the clear liquids, and then foam and spray.
void water_draw(water *w, const pass *p, GLuint sky_map);

void water_free(water *w);

#endif
