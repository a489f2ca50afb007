// Everything behind one window.
#ifndef VIEWER_WINDOW_STATE_H
#define VIEWER_WINDOW_STATE_H

#include "controls/controls.h"
#include "controls/dashboard.h"
#include "gl/window.h"
#include "interop/sharing.h"
#include "pictures/darkroom.h"
#include "window/clip.h"
#include "window/frame_clock.h"
#include "window/hand.h"
#include "window/pacing.h"
#include "window/watch.h"
#include "window/worker.h"

typedef enum drag { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_TOOL } drag;

typedef struct viewer {
    const options *opts;
    session *session;

    window window;
    sharing sharing;
    panel *panel;
    picture_size picture; // what the panel leaves of the window
    char title[512];

    studio studio;
    renderer renderer;
    darkroom darkroom;
    photographer pictures;
    clip clip;
    path_text clip_stem;

    controls controls;
    drag dragging;
    hand hand;
    bool is_tilted;   // by the arrows, since the scene's start
    vec3s first_tilt; // before that
    dashboard dashboard;

    playlist scenes;
    watch scene_file, rule_file;
    size_t watched_scene;
    worker worker;
    bool overlaps; // it steps during the drawing, since neither alone keeps a CPU's cores busy
    pacing pace;
    frame_clock frames;
    bool is_behind;     // or has been, in this scene, for want of the time that drawing takes
    bool is_new_scene;  // not drawn yet
    double stages_read; // on the clock; 0 while stages are not timed

    shoal_status halt; // why the simulation cannot go on until it is replaced, or SHOAL_OK
    shoal_error halt_reason;
} viewer;

// That wins the swap's time for a scene that needs it, but the tools then answer a frame later.
static inline bool steps_during_swap(const viewer *v) {
    return v->is_behind && !v->overlaps && !v->worker.on_this_thread;
}

#endif
