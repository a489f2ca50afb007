// The user's effect on the simulation: stirring, pouring and tilting.
#ifndef VIEWER_WINDOW_HAND_H
#define VIEWER_WINDOW_HAND_H

#include "controls/controls.h"
#include "studio/studio.h"

// Zero-initialise it for each new simulation.
typedef struct hand {
    bool stirring, pouring;
    shoal_touch_desc touch;
    shoal_pour_desc hose;
    vec3s place, velocity; // on the stage, and per second on the clock
    double wall;

    bool tilted;
    vec3s level_gravity;
} hand;

// Before each of the simulation's turns.
shoal_status hand_apply(hand *h, const pointer *mouse, const studio *source, float aspect,
                        shoal_sim *sim, shoal_error *error);
// Ends any stirring and pouring in the simulation, whoever began it.
shoal_status hand_let_go(shoal_sim *sim, shoal_error *error);
// Goes on with what hand_apply last did.
shoal_status hand_take_hold(const hand *h, shoal_sim *sim, shoal_error *error);
shoal_status hand_tilt(hand *h, vec3s tilt, const stage *place, shoal_sim *sim, shoal_error *error);

#endif
