// What the user asks for, by keyboard, mouse or panel.
#ifndef VIEWER_CONTROLS_CONTROLS_H
#define VIEWER_CONTROLS_CONTROLS_H

#include "render/pass.h"

// These need the simulation, so they wait until it is between two turns.
typedef struct requests {
    uint64_t steps;
    bool restart, save_scene, save_picture;
    int doublings;  // of the count; negative to halve it
    int scene_hops; // forward or back through the list
    bool has_scene, has_sort, has_tilt;
    size_t scene; // an index in the list
    shoal_sort sort;
} requests;

// The mouse, in picture heights from the picture's centre, with y up.
typedef struct pointer {
    vec2s at;
    bool stirring, pouring;
} pointer;

typedef struct controls {
    bool paused, show_panel, show_help, show_stages;
    quality level;
    vec3s tilt; // added to a gravity of unit length, on the stage
    pointer hand;
    requests asked;
} controls;

struct viewer;

typedef struct shortcut {
    const char *label, *help; // NULL on a row that the one before it describes
    unsigned character;       // as typed, so that it is the same on any keyboard layout
    int key;                  // of GLFW, for a key that types nothing
    void (*act)(struct viewer *v, int argument); // NULL for what the input handles itself
    int argument;
} shortcut;

#define HAND_RADIUS 0.06F // picture heights

#endif
