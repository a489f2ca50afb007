#include "window/pacing.h"

#include <math.h>

static const double frame_seconds = 0.0145;     // leaves room for the swap at 60 frames a second
static const double slow_frame_seconds = 0.029; // and at 30
static const double swap_seconds = 0.0015;      // of that room
static const double catch_up_seconds = 0.15;    // a shorter stall is made up for

pacing pacing_start(double simulated, double now) {
    return (pacing){.wanted = simulated, .shown = simulated, .wall = now};
}

double pacing_tick(pacing *pace, double now, double speed) {
    const double elapsed = now - pace->wall;
    pace->wall = now;
    pace->wanted += elapsed * speed;
    pace->turn_seconds += elapsed;
    pace->turn_wanted += elapsed * speed;
    return pace->wanted;
}

void pacing_settle(pacing *pace, double simulated, double speed) {
    const double lost = fmax(pace->wanted - simulated - catch_up_seconds * speed, 0);
    pace->wanted -= lost;
    const double kept = exp(-pace->turn_seconds);
    pace->recent_wanted = kept * pace->recent_wanted + pace->turn_wanted;
    pace->recent_lost = kept * pace->recent_lost + lost;
    pace->turn_seconds = pace->turn_wanted = 0;
    pace->shown = fmin(pace->wanted, simulated);
}

double pacing_share(const pacing *pace) {
    return pace->recent_wanted > 0 ? fmax(1 - pace->recent_lost / pace->recent_wanted, 0) : 1;
}

bool pacing_is_slow(const pacing *pace) {
    return pacing_share(pace) < 0.93;
}

double pacing_budget(const pacing *pace, double drawing_seconds, bool during_swap) {
    const double frame = frame_seconds + (during_swap ? swap_seconds : 0);
    // Where drawing alone misses the frame, the steps get half as long as it takes.
    const double share = fmin(0.5 * drawing_seconds, drawing_seconds - 0.5 * frame);
    const double budget = fmax(frame - drawing_seconds, share);
    // Deep in slow motion a few more steps hardly show, and a frame rate under 30 does.
    const double left = slow_frame_seconds - drawing_seconds;
    return pacing_share(pace) < 0.25 && left > 0 ? fmin(budget, left) : budget;
}
