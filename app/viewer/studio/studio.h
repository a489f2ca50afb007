// A simulation made ready to be drawn, for the window and for pictures alike.
#ifndef VIEWER_STUDIO_STUDIO_H
#define VIEWER_STUDIO_STUDIO_H

#include "render/renderer.h"
#include "studio/director.h"
#include "view/scene_keys.h"

// Zero-initialise it, and free it while its OpenGL context is current.
typedef struct studio {
    bool shared;     // the simulations' OpenCL context shares with OpenGL
    bool is_hurried; // see pass
    scenery set;
    look dress;
    foam froth;
    director camera_crew;

    const shoal_sim *sim; // only ever compared
    uint64_t rebuilds;
    char scene_name[256];
    look given;  // by the scene
    look held;   // by the simulation's copy of it, which is told of the field to show
    look ranged; // what the colour range was fitted to; QUANTITY_COUNT if nothing
    pass_tools tools;
    surveyor measurer;
} studio;

// Takes the simulation's present state. Call it for each new simulation, before the next is made.
shoal_status studio_update(studio *s, shoal_sim *sim, shoal_error *error);
// Draws that state as at `time`, which may be within the last step. Leaves `picture` bound.
shoal_status studio_draw(studio *s, renderer *painter, const target *picture, quality level,
                         double time, shoal_error *error);
// Renews the foam from that state, as drawing it would.
shoal_status studio_glance(studio *s, renderer *painter, quality level, shoal_error *error);
// The value of view.color_range that goes with the look.
key_text studio_range_value(const studio *s);
void studio_free(studio *s);

// Whether the look has another field than the particles, and so waits for studio_update.
static inline bool studio_lacks_field(const studio *s) {
    return !same_field(&s->dress.field, &s->held.field);
}

static inline bool studio_has_scene(const studio *s) {
    return s->sim != NULL;
}

#endif
