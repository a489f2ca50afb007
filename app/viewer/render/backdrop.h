// The sky and the ground, or the sheet behind a 2-D scene. They leave the depth buffer alone.
#ifndef VIEWER_RENDER_BACKDROP_H
#define VIEWER_RENDER_BACKDROP_H

#include "render/pass.h"

// All that the day's backdrop and the sheet depend on.
typedef struct backdrop_view {
    mat4s clip_from_stage;
    box basin;
    float pixel;
    int width, height;
} backdrop_view;

// All that the other skies depend on.
typedef struct sky_view {
    vec3s forward, up;
    float focal;
    sky_kind sky;
    int width, height;
} sky_view;

// Zero-initialise it.
typedef struct backdrop {
    target sky_map; // painted once for each kind of sky
    sky_kind painted;
    target kept, halved;
    backdrop_view view; // of the last picture
    bool is_kept;       // that one
    sky_view bearing;   // of the sky in `kept`
    int stale_rows;     // of that, from the bottom
} backdrop;

lighting backdrop_lighting(sky_kind sky, bool flat);
// Returns the target that holds the ground, for shadows to fall on. It may be smaller than the
// canvas.
const target *backdrop_begin(backdrop *back, const pass *p);
// Brings that onto the canvas, which it leaves bound.
void backdrop_end(backdrop *back, const pass *p, const target *ground);
void backdrop_free(backdrop *back);

#endif
